psi::psi! {
    include "cases/lex/typographic_quote.psi";
}

fn main() {}
