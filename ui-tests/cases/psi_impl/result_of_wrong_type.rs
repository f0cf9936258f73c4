#[psi::psi_impl(function answer(): string)]
fn answer() -> i64 {
    42
}

fn main() {}
