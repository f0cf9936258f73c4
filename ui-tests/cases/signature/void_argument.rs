psi::psi! {
    int rand(void);

    function f(void $nothing): int => rand();
}

fn main() {}
