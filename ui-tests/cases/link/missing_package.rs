psi::psi! {
    lib pkg "no-such-package";
    #include <no/such/package.h>
}

fn main() {}
