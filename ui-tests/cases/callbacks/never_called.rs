psi::psi! {
    static int each(int (*visit)(int number)) { return 0; }

    function f(callable $fn): int => each(callback(number) as 1);
}

fn main() {}
