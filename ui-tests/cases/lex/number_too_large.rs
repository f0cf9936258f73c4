psi::psi! {
    int abs(int number);

    function f(): int => abs(99999999999999999999);
}

fn main() {}
