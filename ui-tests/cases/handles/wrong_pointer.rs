psi::psi! {
    typedef struct db db;
    struct point { int x; int y; };
    static struct point *centre(void) { return 0; }

    class Db for db * { }
    function f(): Db => centre();
}

fn main() {}
