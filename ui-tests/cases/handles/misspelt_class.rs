psi::psi! {
    typedef struct db db;
    static int db_changes(db *db) { return 0; }

    class c::Database for db * { }
    function f(c::Databse $db): int => db_changes($db);
}

fn main() {}
