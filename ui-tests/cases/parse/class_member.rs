psi::psi! {
    typedef struct db db;

    class Db for db * { const int LIMIT = 1; }
}

fn main() {}
