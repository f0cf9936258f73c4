#[psi::psi_impl(function answer(): void)]
fn first() {}

#[psi::psi_impl(function answer(): void)]
fn second() {}

fn main() {}
