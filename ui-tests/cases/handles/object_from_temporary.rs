psi::psi! {
    typedef struct db db;
    static int db_connect(db **result) { return 0; }

    class Db for db * {
        static function open(): self { let result = &NULL; return db_connect(result) as to_object(result); }
    }
}

fn main() {}
