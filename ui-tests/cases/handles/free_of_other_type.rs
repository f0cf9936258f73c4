psi::psi! {
    typedef struct db db;
    typedef struct statement statement;
    static int statement_step(statement *statement) { return 0; }

    class Db for db * { free statement_step; }
}

fn main() {}
