psi::psi! {
    extern int in_no_library;
    function f(): int => in_no_library;
}

fn main() {}
