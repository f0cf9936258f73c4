psi::psi! {
    #inlcude <stdlib.h>
}

fn main() {}
