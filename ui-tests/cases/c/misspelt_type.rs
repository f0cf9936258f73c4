psi::psi! {
    typedef unsigned long length_t;
    int abs(lenght_t number);
}

fn main() {}
