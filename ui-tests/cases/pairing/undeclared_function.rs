psi::psi! {
    function f(float $x): float => cbrt($x);
}

fn main() {}
