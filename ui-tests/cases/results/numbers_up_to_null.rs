psi::psi! {
    static int *primes(void) { return 0; }

    function f(): array => primes() as to_array(primes, to_int(*primes));
}

fn main() {}
