psi::psi! {
    const int c::ANSWER;
}

fn main() {}
