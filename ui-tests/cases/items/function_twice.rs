psi::psi! {
    int rand(void);

    function c::random(): int => rand();
    function c::Random(): int => rand();
}

fn main() {}
