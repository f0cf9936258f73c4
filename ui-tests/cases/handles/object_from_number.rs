psi::psi! {
    int rand(void);

    function f(): object => rand() as to_object(rand);
}

fn main() {}
