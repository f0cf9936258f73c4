psi::psi! {
    typedef struct db db;
    static int db_merge(db *into, db *from) { return 0; }

    class Db for db * { function merge(): int => db_merge(take($this), take($this)); }
}

fn main() {}
