psi::psi! {
    const int c::ANSWER = "42";
}

fn main() {}
