psi::psi! {
    function f(int $n): int;
}

fn main() {}
