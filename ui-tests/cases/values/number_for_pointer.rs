psi::psi! {
    double frexp(double number, int *exponent);

    function f(float $x, int $exponent): float => frexp($x, $exponent);
}

fn main() {}
