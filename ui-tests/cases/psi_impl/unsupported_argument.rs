#[psi::psi_impl]
fn total(_numbers: &[i64]) {}

fn main() {}
