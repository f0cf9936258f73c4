psi::psi! {
    lib "";
}

fn main() {}
