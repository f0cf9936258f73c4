psi::psi! {
    int puts(const char *text);

    function f(int $n): int => puts($n);
}

fn main() {}
