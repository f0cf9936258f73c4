psi::psi! {
    int abs(int number);

    function f(int $n): int => abs(intval($n, 10));
}

fn main() {}
