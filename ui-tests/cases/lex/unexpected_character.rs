psi::psi! {
    include "cases/lex/unexpected_character.psi";
}

fn main() {}
