psi::psi! {
    int abs(int number);

    function f(int|false $n): int => abs($n);
}

fn main() {}
