psi::psi! {
    struct point { int x; int y; };
    int abs(int number);
    static struct point *centre(void) { return 0; }

    function f(): int => abs((int) *centre());
}

fn main() {}
