psi::psi! {
    typedef struct db db;
    static int db_changes(db *db) { return 0; }

    function f(object $db): int { let handle = (db *) $db; return db_changes(handle); free handle; }
}

fn main() {}
