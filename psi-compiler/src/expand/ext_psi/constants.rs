//! The constants that ext-psi registered without being asked, and those that it let wrap.

use psi_clang::{Category, Constant as C, Facts};

use super::results::PHP_INT;
use crate::base::{Kind, Sources, Span};
use crate::syntax::lex::{Number, parse_number};
use crate::syntax::load::{Piece, Role};
use crate::syntax::{Atom, Constant, ConstantExpr, Item, Name, Pattern};

const NAMESPACE: &str = "psi";

pub fn lower(items: &mut Vec<Item>, pieces: &[Piece], sources: &Sources, facts: &mut Facts, span: Span) {
    let mut own = Vec::new();
    for item in items.iter_mut() {
        if let Item::Constant(constant) = item {
            wrap(&mut constant.value, facts);
            own.push(constant.name.text.clone());
        }
    }
    let tagged = pieces.iter().flat_map(|piece| tagged_enumerators(piece, sources));
    let tagged = tagged.filter(|constant| !own.contains(&constant.name.text));
    items.splice(..0, tagged.map(Item::Constant));

    // A file's own constant wins over a header's of the same name, and a pattern passes over variables.
    for name in own.iter().filter_map(|name| name.strip_prefix(NAMESPACE)?.strip_prefix('\\')) {
        if facts.values.contains_key(name) {
            facts.names.insert(name.into(), Category::Variable);
        }
    }
    items.push(Item::Pattern(Pattern { glob: Name::new("*", span), namespace: NAMESPACE.into() }));
}

/// Casts an expression that has a number beyond PHP's int in it.
fn wrap(value: &mut ConstantExpr, facts: &Facts) {
    let number = |atom: &Atom| match atom {
        Atom::Text(text) => match parse_number(text).ok()? {
            Number::Int { value, .. } => Some(value),
            Number::Float(_) => None,
        },
        Atom::Name(name) => match facts.values.get(&name.text)?.constant {
            Some(C::Int(value)) => Some(value),
            _ => None,
        },
    };
    if value.atoms.iter().filter_map(number).any(|number| number > i64::MAX.into()) {
        value.atoms.insert(0, Atom::Text(format!("({PHP_INT}) (")));
        value.atoms.push(Atom::Text(")".into()));
    }
}

/// `psi\colour\RED` for each enumerator of a file's `enum colour { … }`.
fn tagged_enumerators(piece: &Piece, sources: &Sources) -> Vec<Constant> {
    let is_head = |three: &[_]| sources[three[0]].is("enum") && sources[three[2]].is("{");
    let start = piece.tokens.windows(3).position(is_head).filter(|_| matches!(piece.role, Role::C { .. }));
    let Some([_, tag, body @ ..]) = start.map(|start| &piece.tokens[start..]) else { return Vec::new() };

    let code = body.iter().copied().filter(|&token| !matches!(sources[token].kind, Kind::Doc | Kind::Directive));
    let (mut constants, mut depth, mut is_first) = (Vec::new(), 0, false);
    for id in code.take_while(|&token| !sources[token].is("}")) {
        let (token, span) = (&sources[id], Span::of(id));
        if is_first && token.kind == Kind::Word {
            let name = Name::new(format!("{NAMESPACE}\\{}\\{}", sources[*tag].text, token.text), span);
            let value = ConstantExpr { atoms: vec![Atom::Name(Name::new(&token.text, span))], span };
            constants.push(Constant { docs: String::new(), ty: None, name, value });
        }
        depth += i32::from(token.is("(")) - i32::from(token.is(")"));
        is_first = token.is("{") || (token.is(",") && depth == 0);
    }
    constants
}
