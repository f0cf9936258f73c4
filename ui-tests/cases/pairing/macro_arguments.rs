psi::psi! {
    #define SHIFTED(n) ((n) + offset)
    function f(int $n): int => SHIFTED($n);
}

fn main() {}
