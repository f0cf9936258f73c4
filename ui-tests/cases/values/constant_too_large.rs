psi::psi! {
    int abs(int number);

    function f(): int => abs(5000000000);
}

fn main() {}
