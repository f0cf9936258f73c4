psi::psi! {
    int abs(int number);

    function f(): int { let number = number + 1; return to_int(abs); }
}

fn main() {}
