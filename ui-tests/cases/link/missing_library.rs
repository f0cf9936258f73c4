psi::psi! {
    lib "no_such_library";
}

fn main() {}
