psi::psi! {
    int rand(void);

    function f(string &$text): int { return rand(); set $text = to_int(rand); }
}

fn main() {}
