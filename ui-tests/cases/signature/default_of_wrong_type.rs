psi::psi! {
    int abs(int number);

    function f(int $n = "ten"): int => abs($n);
}

fn main() {}
