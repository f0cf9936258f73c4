psi::psi! {
    int putenv(char *setting);

    function f(string $setting): int { temp text = (const char *) $setting; return putenv(text); }
}

fn main() {}
