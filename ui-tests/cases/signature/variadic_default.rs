psi::psi! {
    int printf(const char *format, ...);

    function f(string $format, mixed ...$rest = 1): int => printf($format);
}

fn main() {}
