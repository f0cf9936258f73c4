#[psi::psi_impl(function add(int $a, int $b): int)]
fn add(a: i64) -> i64 {
    a
}

fn main() {}
