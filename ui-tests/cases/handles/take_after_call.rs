psi::psi! {
    typedef struct db db;
    int rand(void);
    static void db_close(db *db) {}

    class Db for db * { function close(): int { return rand(); free db_close(take($this)); } }
}

fn main() {}
