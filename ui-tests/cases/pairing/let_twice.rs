psi::psi! {
    int abs(int number);

    function f(int $n): int {
        let number = intval($n);
        let number = 1;
        return to_int(abs);
    }
}

fn main() {}
