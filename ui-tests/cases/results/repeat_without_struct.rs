psi::psi! {
    struct link { int value; struct link *next; };
    static struct link *first(void) { return 0; }

    function f(): array => first() as to_array(*first, ...);
}

fn main() {}
