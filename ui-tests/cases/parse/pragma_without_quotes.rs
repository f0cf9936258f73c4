psi::psi! {
    #pragma lib z
}

fn main() {}
