psi::psi! {
    int gethostname(char *name, unsigned long length);

    function f(): int { let name = calloc(256, 1); return gethostname(name, 255); free name; }
}

fn main() {}
