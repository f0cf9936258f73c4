psi::psi! {
    static int each(int (*visit)(int number)) { return 0; }

    function f(int $n): int => each(callback(number) as intval($n(to_int(number))));
}

fn main() {}
