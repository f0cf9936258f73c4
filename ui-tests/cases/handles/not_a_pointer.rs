psi::psi! {
    typedef struct db db;

    class Db for db { }
}

fn main() {}
