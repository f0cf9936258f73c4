psi::psi! {
    char *getenv(const char *name);

    function f(string $name): int => getenv($name) as to_string(getenv);
}

fn main() {}
