#[psi::psi_impl]
fn remember(_text: &'static str) {}

fn main() {}
