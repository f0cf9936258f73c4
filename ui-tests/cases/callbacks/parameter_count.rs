psi::psi! {
    static int each(int (*visit)(int number)) { return 0; }

    function f(callable $fn): int => each(callback(a, b) as intval($fn(to_int(a))));
}

fn main() {}
