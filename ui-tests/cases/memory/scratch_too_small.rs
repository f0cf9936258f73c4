psi::psi! {
    int pipe(int ends[2]);

    function f(): int => pipe(calloc(1, sizeof(int)));
}

fn main() {}
