psi::psi! {
    lib "libno_such_library.so";
}

fn main() {}
