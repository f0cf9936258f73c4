psi::psi! {
    struct point { int x; int y; };
    static struct point *centre(void) { return 0; }

    function f(): array => centre() as to_array(centre, to_int(x), to_int(x));
}

fn main() {}
