psi::psi! {
    int abs(int number);

    function f(int $n): int => abs((integer) $n);
}

fn main() {}
