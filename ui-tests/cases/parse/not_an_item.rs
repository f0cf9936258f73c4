psi::psi! {
    $answer = 42;
}

fn main() {}
