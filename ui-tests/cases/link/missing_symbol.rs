psi::psi! {
    int in_no_library(void);
    function f(): int => in_no_library();
}

fn main() {}
