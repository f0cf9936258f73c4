psi::psi! {
    struct pair { number_t left; int right; };
    static int add(struct pair pair) { return 0; }
    function f(array $pair): int => add($pair);
}

fn main() {}
