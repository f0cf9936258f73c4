psi::psi! {
    include "cases/lex/long_character.psi";
}

fn main() {}
