psi::psi! {
    lib "m"
    double fabs(double number);
    function f(float $x): float => fabs($x);
}

fn main() {}
