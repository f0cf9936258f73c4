psi::psi! {
    int abs(int number);
    function f(int $n): int => abz($n);
}

fn main() {}
