#[psi::psi_impl(function add(int $a): int)]
fn add(a: i64, b: i64) -> i64 {
    a + b
}

fn main() {}
