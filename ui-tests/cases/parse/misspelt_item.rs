psi::psi! {
    int abs(int number);

    funtion f(int $n): int => abs($n);
}

fn main() {}
