psi::psi! {
    int printf(const char *format, ...);

    function f(): int => printf("%n", &NULL);
}

fn main() {}
