//! A C type as a rule names it, which matches by typedef name.

use psi_clang::{Category, Facts, Kind, Type};

use crate::ir::types::identity;

#[derive(Clone)]
pub struct TypePattern {
    pub ty: Type,
    identity: String,
    /// The one that it is built on, and the number of stars after that.
    typedef: Option<(String, usize)>,
}

/// A type, and what it points to in turn.
fn layers(ty: &Type) -> impl Iterator<Item = &Type> {
    std::iter::successors(Some(ty), |ty| match &ty.kind {
        Kind::Pointer(inner) | Kind::Array(inner, _) => Some(inner),
        _ => None,
    })
}

/// Clang answers a probe without the typedef that it named, which is `depth` layers down.
fn restore_typedef(ty: &mut Type, name: &str, depth: usize, facts: &Facts) {
    match (&mut ty.kind, depth.checked_sub(1)) {
        (Kind::Pointer(inner) | Kind::Array(inner, _), Some(depth)) => restore_typedef(inner, name, depth, facts),
        (_, None) if !ty.aliases.iter().any(|alias| alias == name) => {
            let inner = facts.typedefs.get(name).into_iter().flat_map(|own| own.aliases.clone());
            ty.aliases.splice(..0, [name.into()].into_iter().chain(inner));
        }
        _ => {}
    }
}

impl TypePattern {
    /// `text` has a space between any two tokens.
    pub fn new(text: &str, mut ty: Type, facts: &Facts) -> TypePattern {
        let mut words = text.split(' ').filter(|word| !["const", "volatile"].contains(word));
        let name = words.next().filter(|name| facts.names.get(*name) == Some(&Category::Type));
        let stars = words.map(|word| (word == "*").then_some(1)).sum::<Option<usize>>();
        if let Some(name) = name {
            restore_typedef(&mut ty, name, text.matches(['*', '[']).count(), facts);
        }
        TypePattern { identity: identity(&ty), ty, typedef: name.map(String::from).zip(stars) }
    }

    /// A parameter's own `const` means nothing to its caller, so only that of what it points to counts.
    pub fn matches(&self, actual: &Type) -> bool {
        self.names(actual)
            && layers(&self.ty).zip(layers(actual)).skip(1).all(|(own, other)| own.is_const == other.is_const)
    }

    /// The same, whatever is `const`.
    pub fn names(&self, actual: &Type) -> bool {
        let is_same = || self.ty.enum_key == actual.enum_key && self.identity == identity(actual);
        let Some((name, stars)) = &self.typedef else {
            let (own, base) = (layers(&self.ty).last().unwrap_or(&self.ty), layers(actual).last().unwrap_or(actual));
            let is_plain = base.aliases.is_empty() && own.integer() == base.integer() && own.enum_key == base.enum_key;
            return (is_plain || base.is_record() || own.enum_key.is_some()) && is_same();
        };
        // A struct or an enum is the same one by its tag, too.
        let is_tagged =
            |base: &Type| base.aliases.is_empty() && (base.is_record() || base.enum_key.is_some()) && is_same();
        layers(actual).nth(*stars).is_some_and(|base| base.aliases.contains(name) || is_tagged(base))
    }
}
