psi::psi! {
    const int c::ANSWER = 42;
}

psi::psi! {
    const int C::ANSWER = 43;
}

fn main() {}
