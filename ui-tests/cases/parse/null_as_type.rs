psi::psi! {
    void srand(unsigned seed);

    function f(): null => srand(1);
}

fn main() {}
