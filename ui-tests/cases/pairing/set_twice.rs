psi::psi! {
    int rand(void);

    function f(int &$n): int {
        return rand();
        set $n = to_int(rand);
        set $n = to_int(rand);
    }
}

fn main() {}
