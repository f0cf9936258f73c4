psi::psi! {
    int printf(const char *format, ...);

    function f(array $list): int => printf("%p", arrval($list));
}

fn main() {}
