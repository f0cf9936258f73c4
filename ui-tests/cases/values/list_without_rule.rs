psi::psi! {
    static int total(int **rows) { return 0; }
    function f(array $rows): int => total($rows);
}

fn main() {}
