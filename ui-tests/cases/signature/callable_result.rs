psi::psi! {
    int rand(void);

    function f(): callable => rand();
}

fn main() {}
