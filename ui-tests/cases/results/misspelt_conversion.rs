psi::psi! {
    int rand(void);

    function f(): int => rand() as to_itn(rand);
}

fn main() {}
