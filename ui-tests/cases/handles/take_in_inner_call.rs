psi::psi! {
    typedef struct db db;
    int abs(int number);
    static int db_changes(db *db) { return 0; }

    class Db for db * { function close(): int => abs(db_changes(take($this))); }
}

fn main() {}
