psi::psi! {
    int rand(void);

    function f(): int { pre_assert rand > 0; return rand(); }
}

fn main() {}
