#[psi::psi_impl(function run(callable $fn): void)]
fn run(_callable: i64) {}

fn main() {}
