psi::psi! {
    include "a.psi" "b.psi";
}

fn main() {}
