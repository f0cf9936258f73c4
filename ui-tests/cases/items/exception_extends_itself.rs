psi::psi! {
    exception c::Error extends c::Error;
}

fn main() {}
