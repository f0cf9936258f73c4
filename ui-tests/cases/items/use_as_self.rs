psi::psi! {
    int abs(int number);

    use abs as self;
}

fn main() {}
