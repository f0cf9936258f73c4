psi::psi! {
    int abs(int number);

    function f(int $a = 1, int $b): int => abs($a + $b);
}

fn main() {}
