psi::psi! {
    char *getenv(const char *name);

    function f(string $name): int => getenv($name);
}

fn main() {}
