psi::psi! {
    static int each(int (*visit)(int number)) { return 0; }

    function f(callable &$fn): int => each($fn);
}

fn main() {}
