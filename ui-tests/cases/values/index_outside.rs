psi::psi! {
    int abs(int number);

    static int table[2];
    function f(): int => abs(table[2]);
}

fn main() {}
