psi::psi! {
    lib z;
}

fn main() {}
