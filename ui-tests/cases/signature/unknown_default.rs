psi::psi! {
    int abs(int number);

    #define DEFAULT_LEVEL 6
    function f(int $n = DEFAULT_LEVLE): int => abs($n);
}

fn main() {}
