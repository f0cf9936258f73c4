psi::psi! {
    include "cases/files/unknown_class_in_file.psi";
}

fn main() {}
