psi::psi! {
    int abs(int number);
    static int *primes(void) { return 0; }

    function f(): int => abs(primes()[1.5]);
}

fn main() {}
