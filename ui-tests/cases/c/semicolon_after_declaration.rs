psi::psi! {
    int abs(int number)
    const int c::ANSWER = 42;
}

fn main() {}
