psi::psi! {
    struct blob { char *data; int length; };
    static int store(const struct blob *blob) { return 0; }

    function f(array $blob): int => store($blob);
}

fn main() {}
