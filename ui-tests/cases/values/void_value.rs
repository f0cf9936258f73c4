psi::psi! {
    int abs(int number);
    void srand(unsigned seed);

    function f(): int => abs(srand(1));
}

fn main() {}
