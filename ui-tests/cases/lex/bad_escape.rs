psi::psi! {
    int puts(const char *text);

    function f(): int => puts("\u{e9}");
}

fn main() {}
