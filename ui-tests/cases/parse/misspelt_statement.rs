psi::psi! {
    int abs(int number);

    function f(int $n): int { retrun abs($n); }
}

fn main() {}
