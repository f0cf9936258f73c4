psi::psi! {
    int puts(const char *text);

    function f(string $text, mixed ...$rest): int => puts($text);
}

fn main() {}
