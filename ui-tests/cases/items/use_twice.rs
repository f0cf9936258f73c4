psi::psi! {
    int abs(int number);

    use abs, abs;
}

fn main() {}
