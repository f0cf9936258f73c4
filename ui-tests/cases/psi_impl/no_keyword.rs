#[psi::psi_impl(nothing(): void)]
fn nothing() {}

fn main() {}
