psi::psi! {
    class Db { }
}

fn main() {}
