psi::psi! {
    exception c::Error
    const int c::ANSWER = 42;
}

fn main() {}
