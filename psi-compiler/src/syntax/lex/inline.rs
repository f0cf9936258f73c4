//! The lexer for text inside the macro, which Rust has already cut into token trees.

use proc_macro2::{Delimiter, Group, LineColumn, Spacing, Span, TokenStream, TokenTree};

use super::symbol::symbol_length;
use crate::base::{Kind, Origin, Token, limits};

/// One Rust token, and where it seems to stand: what `macro_rules!` substitutes stands where its `$name` does.
struct Atom {
    kind: Kind,
    text: String,
    span: Span,
    start: LineColumn,
    end: LineColumn,
    joins_next: bool,
}

pub fn lex_inline(input: TokenStream) -> Vec<Token> {
    let mut atoms = Vec::new();
    flatten(input, None, 0, &mut atoms);

    let (mut tokens, mut at) = (Vec::new(), 0);
    while at < atoms.len() {
        let spaced = at == 0 || !touch(&atoms[at - 1], &atoms[at]);
        let (length, kind, text, skipped) = next(&atoms[at..]);
        let origin = Origin::Inline(atoms[at + skipped].span, atoms[at + length - 1].span);
        tokens.push(Token { kind, text, spaced, origin });
        at += length;
    }
    tokens
}

fn touch(left: &Atom, right: &Atom) -> bool {
    left.joins_next || left.end == right.start
}

/// How many atoms the next token takes, its kind and text, and how many of them errors should not underline.
fn next(atoms: &[Atom]) -> (usize, Kind, String, usize) {
    let first = &atoms[0];
    let second = atoms.get(1).map(|second| (second.kind, second));
    match (first.kind, first.text.as_str(), second) {
        (Kind::Symbol, "$", Some((Kind::Word | Kind::Number, name))) => {
            (2, Kind::Variable, format!("${}", name.text), 0)
        }
        (Kind::Symbol, ".", Some((Kind::Number, digits))) if touch(first, digits) => {
            (2, Kind::Number, format!(".{}", digits.text), 0)
        }
        (Kind::Symbol, "#", Some((Kind::Word, _))) => directive(atoms),
        (Kind::Symbol, ..) => {
            let joined = atoms.iter().take(2).take_while(|atom| atom.joins_next).count() + 1;
            let run: String = atoms.iter().take(joined).map(|atom| atom.text.as_str()).collect();
            let length = symbol_length(&run);
            (length, Kind::Symbol, run[..length].into(), 0)
        }
        (kind, text, _) => (1, kind, text.into(), 0),
    }
}

fn directive(atoms: &[Atom]) -> (usize, Kind, String, usize) {
    let is_include = atoms[1].text == "include" && atoms.len() > 2;
    let line = atoms[0].start.line;
    // Names from a macro's caller are on other lines, so the line ends at its last token before any later line's.
    let is_later = |atom: &&Atom| (line + 1..line + 4).contains(&atom.start.line);
    let candidates = atoms.iter().take(1000).take_while(|atom| !is_later(atom)).count();
    let on_line =
        atoms[..candidates].iter().rposition(|atom| atom.start.line == line).map_or(2, |last| (last + 1).max(2));
    let length = match atoms.get(2).filter(|_| is_include) {
        Some(path) if path.kind == Kind::String => 3,
        Some(open) if open.text == "<" => {
            atoms[..on_line].iter().position(|atom| atom.text == ">").map_or(on_line, |at| at + 1)
        }
        _ => on_line,
    };

    let mut text = atoms[1].text.clone();
    for pair in atoms[1..length].windows(2).filter(|pair| !matches!(pair[1].kind, Kind::Doc | Kind::Invalid)) {
        let in_path = is_include && pair[0].text != "include" && pair[0].start.line != pair[1].start.line;
        text.extend([if touch(&pair[0], &pair[1]) || in_path { "" } else { " " }, &pair[1].text]);
    }
    (length, Kind::Directive, text, if is_include && length > 2 { 2 } else { 0 })
}

fn flatten(input: TokenStream, place: Option<Span>, depth: usize, atoms: &mut Vec<Atom>) {
    let atom = |kind, text: String, span: Span| {
        let place = place.unwrap_or(span);
        Atom { kind, text, span, start: place.start(), end: place.end(), joins_next: false }
    };
    for tree in input {
        match tree {
            TokenTree::Ident(word) => {
                atoms.push(atom(Kind::Word, word.to_string().trim_start_matches("r#").into(), word.span()))
            }
            TokenTree::Punct(symbol) => {
                let joins_next = symbol.spacing() == Spacing::Joint;
                atoms.push(Atom { joins_next, ..atom(Kind::Symbol, symbol.to_string(), symbol.span()) });
            }
            TokenTree::Literal(literal) => {
                let text = literal.to_string();
                if text.starts_with('-') {
                    atoms.push(atom(Kind::Symbol, "-".into(), literal.span()));
                }
                let (kind, text) = classify(text.trim_start_matches('-'));
                atoms.push(atom(kind, text, literal.span()));
            }
            TokenTree::Group(group) if depth >= limits::NESTING => {
                atoms.push(atom(Kind::Invalid, limits::too_deep(), group.span_open()));
            }
            TokenTree::Group(group) => {
                let (open, close) = match group.delimiter() {
                    Delimiter::Parenthesis => ("(", ")"),
                    Delimiter::Brace => ("{", "}"),
                    Delimiter::Bracket => ("[", "]"),
                    Delimiter::None => {
                        let (is_operand, place) = (needs_parentheses(&group, atoms), place.unwrap_or(group.span()));
                        atoms.extend(is_operand.then(|| atom(Kind::Symbol, "(".into(), group.span())));
                        flatten(group.stream(), Some(place), depth + 1, atoms);
                        atoms.extend(is_operand.then(|| atom(Kind::Symbol, ")".into(), group.span())));
                        continue;
                    }
                };
                if let Some(text) =
                    doc_comment(&group).filter(|_| atoms.last().is_some_and(|last| ["#", "!"].contains(&&*last.text)))
                {
                    let is_inner = atoms.pop().is_some_and(|last| last.text == "!");
                    if is_inner {
                        _ = atoms.pop()
                    } else {
                        atoms.push(atom(Kind::Doc, text, group.span()))
                    }
                    continue;
                }
                atoms.push(atom(Kind::Symbol, open.into(), group.span_open()));
                flatten(group.stream(), place, depth + 1, atoms);
                atoms.push(atom(Kind::Symbol, close.into(), group.span_close()));
            }
        }
    }
}

/// Whether this is a macro's `$e:expr` that the operators around it could tear apart. A header's path is not.
fn needs_parentheses(invisible: &Group, before: &[Atom]) -> bool {
    use syn::Expr::{Assign, Binary, Reference, Unary};
    let is_path = matches!(before, [.., include, open] if include.text == "include" && open.text == "<");
    !is_path && matches!(syn::parse2(invisible.stream()), Ok(Assign(_) | Binary(_) | Reference(_) | Unary(_)))
}

/// Rust turns `/// text` into `#[doc = "text"]`.
fn doc_comment(group: &Group) -> Option<String> {
    match &group.stream().into_iter().take(4).collect::<Vec<_>>()[..] {
        [TokenTree::Ident(name), _, text] if name == "doc" && group.delimiter() == Delimiter::Bracket => {
            syn::parse2::<syn::LitStr>(text.clone().into()).ok().map(|text| text.value())
        }
        _ => None,
    }
}

fn classify(literal: &str) -> (Kind, String) {
    match literal.chars().next() {
        Some('0'..='9') => (Kind::Number, literal.into()),
        Some('\'') if literal.ends_with('\'') => (Kind::Char, literal.into()),
        Some('"') if literal.ends_with('"') => (Kind::String, literal.replace("\\\n", "").replace('\n', "\\n")),
        _ => match syn::parse_str::<syn::LitStr>(literal) {
            Ok(raw) if raw.suffix().is_empty() => (Kind::String, psi_clang::literal::quote(raw.value().as_bytes())),
            _ => (Kind::Invalid, format!("`{literal}` is not a literal in C")),
        },
    }
}
