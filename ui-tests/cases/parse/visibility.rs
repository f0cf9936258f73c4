psi::psi! {
    typedef struct db db;
    static int db_changes(db *db) { return 0; }

    class Db for db * { public function changes(): int => db_changes($this); }
}

fn main() {}
