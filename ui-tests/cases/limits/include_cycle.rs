psi::psi! {
    include "cases/limits/include_cycle.psi";
}

fn main() {}
