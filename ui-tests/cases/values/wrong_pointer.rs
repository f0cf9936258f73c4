psi::psi! {
    struct point { int x; int y; };
    static int *primes(void) { return 0; }
    static int norm(const struct point *point) { return 0; }

    function f(): int => norm(primes());
}

fn main() {}
