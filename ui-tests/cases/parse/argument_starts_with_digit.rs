psi::psi! {
    int abs(int number);

    function f(int $1): int => abs($1);
}

fn main() {}
