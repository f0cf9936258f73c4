psi::psi! {
    extern int optind;
    int abs(int number);

    function f(): int => abs(intval(optind));
}

fn main() {}
