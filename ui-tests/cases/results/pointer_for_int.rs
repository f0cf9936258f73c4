psi::psi! {
    static int *primes(void) { return 0; }

    function f(): int => primes();
}

fn main() {}
