psi::psi! {
    function f(int &$n): int => $n = 1;
}

fn main() {}
