psi::psi! {
    const int c::MASK = 0xffffffffffffffff;
}

fn main() {}
