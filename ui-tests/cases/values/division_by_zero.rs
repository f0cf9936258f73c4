psi::psi! {
    int abs(int number);

    function f(): int => abs(1 / 0);
}

fn main() {}
