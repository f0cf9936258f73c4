psi::psi! {
    int puts(const char *text);

    function f(): int => puts(b"text");
}

fn main() {}
