psi::psi! {
    function f(int $n): int { let number = intval($n); }
}

fn main() {}
