psi::psi! {
    int rand(void);
    void srand(unsigned seed);

    startup srand(rand() / rand());
}

fn main() {}
