psi::psi! {
    exception First extends Second;
}

psi::psi! {
    exception Second extends First;
}

fn main() {}
