psi::psi! {
    extern int optind;
    int abs(int number);

    function f(int $n = optind): int => abs($n);
}

fn main() {}
