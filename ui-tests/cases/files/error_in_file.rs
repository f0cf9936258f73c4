psi::psi! {
    include "cases/files/error_in_file.psi";
}

fn main() {}
