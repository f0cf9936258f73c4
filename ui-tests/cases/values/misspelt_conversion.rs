psi::psi! {
    int abs(int number);

    function f(int $n): int => abs(intvall($n));
}

fn main() {}
