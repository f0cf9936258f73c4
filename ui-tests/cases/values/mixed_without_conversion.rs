psi::psi! {
    struct point { int x; int y; };
    static int norm(const struct point *point) { return 0; }

    function f(mixed $value): int => norm($value + 1);
}

fn main() {}
