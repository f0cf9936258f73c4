psi::psi! {
    static int each(int (*visit)(int number)) { return 0; }

    function f(callable $fn): int => each(callback(n) as intval($fn(to_int(n))) then $v => 1);
}

fn main() {}
