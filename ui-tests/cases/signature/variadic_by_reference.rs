psi::psi! {
    int printf(const char *format, ...);

    function f(string $format, mixed &...$rest): int => printf($format);
}

fn main() {}
