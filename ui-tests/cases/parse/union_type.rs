psi::psi! {
    int abs(int number);

    function f(int|float $n): int => abs($n);
}

fn main() {}
