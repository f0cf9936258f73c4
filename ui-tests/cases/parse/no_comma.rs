psi::psi! {
    int abs(int number);

    function f(int $a int $b): int => abs($a);
}

fn main() {}
