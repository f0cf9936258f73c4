psi::psi! {
    #if 1
    const int c::ANSWER = 42;
}

fn main() {}
