#[psi::psi_impl(function same(int $value = NULL): int)]
fn same(value: i64) -> i64 {
    value
}

fn main() {}
