#[psi::psi_impl]
unsafe fn poke() {}

fn main() {}
