psi::psi! {
    int abs(int number);

    function f($n): int => abs($n);
}

fn main() {}
