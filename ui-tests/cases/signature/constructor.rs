psi::psi! {
    typedef struct db db;
    static void db_close(db *db) {}

    class Db for db * { function __construct(): void => db_close($this); }
}

fn main() {}
