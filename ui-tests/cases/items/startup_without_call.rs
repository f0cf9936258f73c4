psi::psi! {
    int rand(void);

    startup rand;
}

fn main() {}
