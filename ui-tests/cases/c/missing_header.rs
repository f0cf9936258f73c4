psi::psi! {
    #include <no/such/header.h>
    function f(): int => from_that_header(ITS_CONSTANT);
}

fn main() {}
