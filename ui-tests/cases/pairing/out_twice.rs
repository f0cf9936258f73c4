psi::psi! {
    static void divide(int *quotient, int *remainder) {}
    function f(int &$n): void => divide(&$n, &$n);
}

fn main() {}
