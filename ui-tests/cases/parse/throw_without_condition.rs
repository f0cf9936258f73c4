psi::psi! {
    int rand(void);

    function f(): int { return rand(); throw Exception("failed"); }
}

fn main() {}
