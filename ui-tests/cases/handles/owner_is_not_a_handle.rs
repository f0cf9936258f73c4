psi::psi! {
    typedef struct db db;
    static db *db_open(void) { return 0; }

    function f(int $n): object => db_open() as to_object(db_open, $n);
}

fn main() {}
