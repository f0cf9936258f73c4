psi::psi! {
    int printf(const char *format, ...);

    function f(): int => printf();
}

fn main() {}
