psi::psi! {
    int abs(int number);

    function f(float $x): int => abs($x % 2);
}

fn main() {}
