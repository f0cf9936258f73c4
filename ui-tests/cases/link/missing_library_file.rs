psi::psi! {
    lib "vendor/libmissing.so";
}

fn main() {}
