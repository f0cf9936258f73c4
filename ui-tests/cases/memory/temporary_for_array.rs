psi::psi! {
    int pipe(int ends[2]);

    function f(): int => pipe(&NULL);
}

fn main() {}
