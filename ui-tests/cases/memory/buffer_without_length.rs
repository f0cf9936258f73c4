psi::psi! {
    int gethostname(char *name, unsigned long length);

    function f(): string { let name = buffer(256); return gethostname(name, 255) as to_string(name); }
}

fn main() {}
