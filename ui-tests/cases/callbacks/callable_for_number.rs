psi::psi! {
    int abs(int number);

    function f(callable $fn): int => abs($fn);
}

fn main() {}
