psi::psi! {
    int abs(int number);

    function f(number $n): int => abs($n);
}

fn main() {}
