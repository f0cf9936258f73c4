psi::psi! {
    exception c::Error extends RuntimeExeption;
}

fn main() {}
