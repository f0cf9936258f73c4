psi::psi! {
    int puts(const char *text);

    function f(string $line): int { let text = strval($line); return to_int(puts); free text; }
}

fn main() {}
