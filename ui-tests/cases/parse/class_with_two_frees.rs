psi::psi! {
    typedef struct db db;
    static void db_close(db *db) {}

    class Db for db * { free db_close; free db_close; }
}

fn main() {}
