psi::psi! {
    int rand(void);

    function f(): int { return rand(); throw new Exception("failed") if rand < 0; }
}

fn main() {}
