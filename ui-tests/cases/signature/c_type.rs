psi::psi! {
    double fabs(double number);

    function f(double $x): float => fabs($x);
}

fn main() {}
