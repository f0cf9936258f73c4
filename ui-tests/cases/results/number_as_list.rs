psi::psi! {
    int rand(void);

    function f(): array => rand() as to_array(rand, 2, to_int(rand));
}

fn main() {}
