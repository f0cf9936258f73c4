psi::psi! {
    struct blob { char *data; int length; };
    static struct blob *load(void) { return 0; }

    include "cases/load/mispelt_file.psi";
}

fn main() {}
