psi::psi! {
    struct point { int x; int y; };
    struct link { int value; struct link *next; };
    static struct point *centre(void) { return 0; }
    static struct link *first(void) { return 0; }

    function f(): array => first() as to_array(first, other = to_array(centre(), ...));
}

fn main() {}
