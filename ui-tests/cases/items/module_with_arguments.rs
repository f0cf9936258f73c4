psi::module!(name);

fn main() {}
