psi::psi! {
    int abs(int number);

    function f(int $n): int {
        return abs($n);
        return abs($n);
    }
}

fn main() {}
