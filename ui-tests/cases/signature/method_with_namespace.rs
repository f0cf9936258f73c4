psi::psi! {
    typedef struct db db;
    static int db_changes(db *db) { return 0; }

    class Db for db * { function db::changes(): int => db_changes($this); }
}

fn main() {}
