psi::psi! {
    struct point { int x; int y; };

    static int draw(const struct point *points, int count) { return 0; }
    function f(array $points): int => draw(arrval($points), count($points));
}

fn main() {}
