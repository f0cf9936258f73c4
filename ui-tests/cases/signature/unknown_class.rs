psi::psi! {
    typedef struct db db;
    static int db_changes(db *db) { return 0; }

    function f(c::Db $db): int => db_changes($db);
}

fn main() {}
