psi::psi! {
    include "cases/limits/deep_nesting.psi";
}

fn main() {}
