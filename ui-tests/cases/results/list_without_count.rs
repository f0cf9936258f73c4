psi::psi! {
    static int *primes(void) { return 0; }

    function f(): array => primes();
}

fn main() {}
