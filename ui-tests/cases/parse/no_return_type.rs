psi::psi! {
    int abs(int number);

    function f(int $n) => abs($n);
}

fn main() {}
