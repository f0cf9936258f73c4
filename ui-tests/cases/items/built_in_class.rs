psi::psi! {
    exception ValueError;
}

fn main() {}
