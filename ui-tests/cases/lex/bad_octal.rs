psi::psi! {
    int abs(int number);

    function f(): int => abs(089);
}

fn main() {}
