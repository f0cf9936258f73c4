psi::psi! {
    void srand(unsigned seed);

    function f(): ?void => srand(1);
}

fn main() {}
