psi::psi! {
    include "cases/lex/unclosed_string.psi";
}

fn main() {}
