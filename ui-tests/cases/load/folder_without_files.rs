psi::psi! {
    include "cases";
}

fn main() {}
