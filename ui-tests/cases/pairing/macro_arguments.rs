psi::psi! {
    #define FIRST(point) ((point)->x)
    function f(int $n): int => FIRST($n);
}

fn main() {}
