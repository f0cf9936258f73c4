psi::psi! {
    int abs(int number);
    use abz;
}

fn magnitude(number: i32) -> i32 {
    unsafe { abz(number) }
}

fn main() {}
