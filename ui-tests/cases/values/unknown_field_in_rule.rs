psi::psi! {
    struct point { int x; int y; };
    static int norm(const struct point *point) { return 0; }

    function f(array $point): int => norm(arrval($point, intval($width)));
}

fn main() {}
