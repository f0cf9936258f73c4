psi::psi! {
    struct blob { char *data; int length; };
    static struct blob *load(void) { return 0; }

    function f(): array => load();
}

fn main() {}
