psi::psi! {
    int rand(void);

    function f(): string => rand() as to_string(rand, 4);
}

fn main() {}
