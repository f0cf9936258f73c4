psi::psi! {
    typedef struct db db;
    int abs(int number);
    static db *db_open(void) { return 0; }

    function f(): int => abs(db_open()->changes);
}

fn main() {}
