psi::psi! {
    static int *primes(void) { return 0; }

    function f(): array => primes() as to_array(primes, 1, 2, 3);
}

fn main() {}
