psi::psi! {
    include <stdlib.h>;
}

fn main() {}
