psi::psi! {
    int rand(void);

    function f(): int => rand() as to_int(rand, 10);
}

fn main() {}
