psi::psi! {
    int abs(int number);
    void *malloc(unsigned long size);

    function f(): int => abs(*malloc(4));
}

fn main() {}
