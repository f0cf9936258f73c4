psi::psi! {
    int rand(void);

    function f(): int { return rand(); free "text"; }
}

fn main() {}
