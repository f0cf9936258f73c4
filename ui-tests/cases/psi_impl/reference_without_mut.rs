#[psi::psi_impl(function reset(int &$value): void)]
fn reset(_value: i64) {}

fn main() {}
