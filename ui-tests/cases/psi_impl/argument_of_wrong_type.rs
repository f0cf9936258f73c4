#[psi::psi_impl(function same(string $value): int)]
fn same(value: i64) -> i64 {
    value
}

const _: fn(i64) -> i64 = same;

fn main() {}
