psi::psi! {
    include "cases/limits/long_chain.psi";
}

fn main() {}
