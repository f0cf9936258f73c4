psi::psi! {
    int abs(int number);

    function f(string $text): int => abs($text);
}

fn main() {}
