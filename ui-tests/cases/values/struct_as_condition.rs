psi::psi! {
    struct point { int x; int y; };
    int rand(void);
    static struct point *centre(void) { return 0; }

    function f(): int { pre_assert *centre(); return rand(); }
}

fn main() {}
