psi::psi! {
    int abs(int number);

    function f(int $n): int {
        let number = intval($n)
        return to_int(abs);
    }
}

fn main() {}
