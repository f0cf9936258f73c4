psi::psi! {
    static int each_line(int (*visit)(const char *text, int length)) { return 0; }

    function f(callable $fn): int => each_line($fn);
}

fn main() {}
