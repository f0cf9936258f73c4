psi::psi! {
    int putenv(char *setting);

    function f(): int => putenv(static calloc(8, 1));
}

fn main() {}
