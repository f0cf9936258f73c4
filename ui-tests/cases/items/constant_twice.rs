psi::psi! {
    const int c::ANSWER = 42;
    const int c::ANSWER = 43;
}

fn main() {}
