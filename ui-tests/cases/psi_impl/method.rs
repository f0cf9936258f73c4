struct Counter;

impl Counter {
    #[psi::psi_impl]
    fn next(&self) {}
}

fn main() {}
