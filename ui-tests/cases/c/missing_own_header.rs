psi::psi! {
    #include "no_such_header.h"
}

fn main() {}
