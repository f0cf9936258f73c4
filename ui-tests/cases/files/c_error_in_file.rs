psi::psi! {
    include "cases/files/c_error_in_file.psi";
}

fn main() {}
