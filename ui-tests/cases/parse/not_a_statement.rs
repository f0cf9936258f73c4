psi::psi! {
    int abs(int number);
    void srand(unsigned seed);

    function f(int $n): int { srand(1); return abs($n); }
}

fn main() {}
