psi::psi! {
    include "no_such_file.psi";
}

fn main() {}
