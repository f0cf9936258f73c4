psi::psi! {
    typedef struct db db;
    static void db_close(db *db) {}
    static int db_changes(db *db) { return 0; }

    class Db for db * { free db_close; function copy(): self => db_changes($this) as to_object(objval($this)); }
}

fn main() {}
