#[psi::psi_impl(function nothing(): void => abort())]
fn nothing() {}

fn main() {}
