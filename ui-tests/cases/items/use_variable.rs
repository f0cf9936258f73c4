psi::psi! {
    extern int optind;

    use optind;
}

fn main() {}
