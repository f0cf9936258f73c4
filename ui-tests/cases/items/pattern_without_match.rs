psi::psi! {
    #define Z_OK 0
    const "z_*" in zlib;
}

fn main() {}
