psi::psi! {
    struct point { int x; int y; };
    int printf(const char *format, ...);
    static struct point *centre(void) { return 0; }

    function f(bool $b): int => printf("%d", $b ? 1 : *centre());
}

fn main() {}
