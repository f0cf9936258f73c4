psi::psi! {
    const int c::LIMIT = NO_SUCH_LIMIT + 1;
    const int c::TWICE = c::LIMIT * 2;
}

fn main() {}
