psi::psi! {
    _Complex double conjugate(void);
    function f(): float => conjugate();
}

fn main() {}
