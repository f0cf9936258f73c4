#[psi::psi_impl]
fn same<T>(value: T) -> T {
    value
}

fn main() {}
