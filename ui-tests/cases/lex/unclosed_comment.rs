psi::psi! {
    include "cases/lex/unclosed_comment.psi";
}

fn main() {}
