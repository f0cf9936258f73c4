psi::psi! {
    exception c::Error;
    exception c::Error;
}

fn main() {}
