psi::psi! {
    int printf(const char *format, ...);

    function f(mixed ...$rest, string $format): int => printf($format);
}

fn main() {}
