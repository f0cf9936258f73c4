psi::psi! {
    include ext_psi "cases/files/explicit_layout.psi";
}

fn main() {}
