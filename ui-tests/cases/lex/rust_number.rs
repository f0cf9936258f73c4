psi::psi! {
    int abs(int number);

    function f(): int => abs(1_000);
}

fn main() {}
