psi::psi! {
    int abs(int);
    function f(int $n): int { return to_int(abs); }
}

fn main() {}
