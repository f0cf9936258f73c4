psi::psi! {
    #define TWICE(x) ((x) * 2)
    use TWICE;
}

fn main() {}
