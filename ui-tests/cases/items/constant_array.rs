psi::psi! {
    const array c::EMPTY = [];
}

fn main() {}
