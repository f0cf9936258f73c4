psi::psi! {
    typedef struct db db;
    static int db_changes(db *db) { return 0; }

    function f(): int => db_changes($this);
}

fn main() {}
