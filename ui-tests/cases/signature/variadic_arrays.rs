psi::psi! {
    int printf(const char *format, ...);

    function f(string $format, array ...$rest): int => printf($format);
}

fn main() {}
