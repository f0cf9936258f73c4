psi::psi! {
    void srand(unsigned seed);

    function f(): int => srand(1);
}

fn main() {}
