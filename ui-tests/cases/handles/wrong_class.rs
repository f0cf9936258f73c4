psi::psi! {
    typedef struct db db;
    typedef struct statement statement;
    static int statement_step(statement *statement) { return 0; }

    class Db for db * { function step(): int => statement_step($this); }
}

fn main() {}
