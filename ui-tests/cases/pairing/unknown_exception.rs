psi::psi! {
    int rand(void);

    function f(): int { return rand(); throw c::Error("failed") if rand < 0; }
}

fn main() {}
