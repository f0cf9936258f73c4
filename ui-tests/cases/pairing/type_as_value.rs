psi::psi! {
    typedef struct db db;
    int abs(int number);

    function f(): int => abs(db);
}

fn main() {}
