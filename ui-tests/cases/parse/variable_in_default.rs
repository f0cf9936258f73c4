psi::psi! {
    int abs(int number);

    function f(int $a, int $b = $a): int => abs($b);
}

fn main() {}
