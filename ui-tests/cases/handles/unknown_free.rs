psi::psi! {
    typedef struct db db;

    static void db_close(db *db) {}
    class Db for db * { free db_clsoe; }
}

fn main() {}
