#[psi::psi_impl]
struct Counter;

fn main() {}
