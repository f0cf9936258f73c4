psi::psi! {
    struct point { int x; int y; };
    static struct point *centre(void) { return 0; }

    function f(): string => *centre();
}

fn main() {}
