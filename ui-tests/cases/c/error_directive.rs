psi::psi! {
    #if 1
    #error this platform is not supported
    #endif
}

fn main() {}
