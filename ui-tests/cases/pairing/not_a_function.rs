psi::psi! {
    extern int optind;

    function f(): int => optind();
}

fn main() {}
