psi::psi! {
    int abs(int number);

    function f(int $n): int { let spare = 1; return abs($n); }
}

fn main() {}
