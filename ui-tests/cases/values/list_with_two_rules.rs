psi::psi! {
    static int sum(const int *numbers, int count) { return 0; }

    function f(array $list): int => sum(arrval($list, intval($list), intval($list)), count($list));
}

fn main() {}
