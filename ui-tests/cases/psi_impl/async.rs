#[psi::psi_impl]
async fn wait() {}

fn main() {}
