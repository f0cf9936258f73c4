psi::psi! {
    extern const int signgam;

    function f(int $n): int => signgam = $n;
}

fn main() {}
