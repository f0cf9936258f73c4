psi::psi! {
    int rand(void);

    exeption c::Error;
    function f(): int { return rand(); throw c::Error("failed") if rand < 0; }
}

fn main() {}
