psi::psi! {
    static int trace(const char *format, ...) { return 0; }
    use trace;
}

fn main() {}
