psi::psi! {
    typedef struct db db;
    int rand(void);

    class Db for db * { }
    function f(): int { return rand(); throw Db("failed") if rand < 0; }
}

fn main() {}
