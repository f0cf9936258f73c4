psi::psi! {
    const c::NOTHING = NULL;
}

fn main() {}
