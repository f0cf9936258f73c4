psi::psi! {
    int rand(void);

    function c::random(): int => rand();
}

psi::psi! {
    int rand(void);
    function c::random(): int => rand();
}

fn main() {}
