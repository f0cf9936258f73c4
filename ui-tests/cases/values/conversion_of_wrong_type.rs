psi::psi! {
    int puts(const char *text);

    function f(array $list): int => puts(strval($list));
}

fn main() {}
