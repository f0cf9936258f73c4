psi::psi! {
    int abs(int number);

    function f(int $this): int => abs($this);
}

fn main() {}
