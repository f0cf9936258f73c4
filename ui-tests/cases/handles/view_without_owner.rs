psi::psi! {
    typedef struct db db;
    static db *db_same(db *db) { return db; }

    class Db for db * { function same(): self => db_same($this) as to_view(db_same); }
}

fn main() {}
