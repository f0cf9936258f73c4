psi::psi! {
    typedef struct db db;
    static db *db_open(void) { return 0; }

    function f(): self => db_open();
}

fn main() {}
