psi::psi! {
    int gethostname(char *name, unsigned long length);

    function f(string &$name): int => gethostname(&$name, 255);
}

fn main() {}
