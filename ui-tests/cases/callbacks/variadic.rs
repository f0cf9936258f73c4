psi::psi! {
    static int each_log(int (*log)(const char *format, ...)) { return 0; }

    function f(callable $fn): int => each_log($fn);
}

fn main() {}
