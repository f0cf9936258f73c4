psi::psi! {
    extern int optind;
    int abs(int number);

    function f(): int => abs(to_int(optind));
}

fn main() {}
