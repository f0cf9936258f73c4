psi::psi! {
    int rand(void);

    static function f(): int => rand();
}

fn main() {}
