psi::psi! {
    int rand(void);

    class Db for database * { }
    function f(Db $db): int => rand();
}

fn main() {}
