psi::psi! {
    int abs(int number);
    long abs(long number);
}

fn main() {}
