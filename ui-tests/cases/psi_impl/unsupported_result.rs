#[psi::psi_impl]
fn pair() -> (i64, i64) {
    (1, 2)
}

fn main() {}
