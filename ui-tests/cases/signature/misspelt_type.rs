psi::psi! {
    int puts(const char *text);

    function f(strng $text): int => puts($text);
}

fn main() {}
