psi::psi! {
    const int c::ANSWER = 6 * ;
}

fn main() {}
