psi::psi! {
    int abs(int number);

    function f(): int { return to_int(abs); }
}

fn main() {}
