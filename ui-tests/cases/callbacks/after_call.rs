psi::psi! {
    int rand(void);
    static int each(int (*visit)(int number)) { return 0; }

    function f(callable $fn): int { return rand(); post_assert each($fn); }
}

fn main() {}
