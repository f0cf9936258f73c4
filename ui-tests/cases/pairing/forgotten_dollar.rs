psi::psi! {
    int abs(int number);

    function f(int $count): int => abs(count);
}

fn main() {}
