psi::psi! {
    extern int optind;
    int abs(int number);

    function f(): int => abs(optind.x);
}

fn main() {}
