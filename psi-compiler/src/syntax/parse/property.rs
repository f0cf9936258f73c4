//! The properties of handle classes.

use super::parser::{Parsed, Parser};
use crate::base::{Kind, Token, error};
use crate::syntax::item::{Access, HookedProperty, Property};

const FORMS: &str = "write `int $x;` for a field, `int $x => value;`, or `int $x { get => …; set => …; }`";

impl Parser<'_> {
    /// A type and a `$name`.
    pub(super) fn sees_property(&self) -> bool {
        let is_in_type =
            |token: &&Token| token.kind == Kind::Word || ["?", "|", "::", "\\"].iter().any(|symbol| token.is(symbol));
        let mut ahead = (0..).map_while(|distance| self.peek_ahead(distance));
        ahead.find(|token| !is_in_type(token)).is_some_and(|name| name.kind == Kind::Variable)
    }

    /// `None` if its errors are already recorded.
    pub(super) fn hooked_property(&mut self) -> Parsed<Option<HookedProperty>> {
        let (docs, readonly, errors_before) = (self.docs(), self.keyword("readonly"), self.errors.len());
        if self.sees_kind(Kind::Variable) {
            return Err(self.expected("the property's type").help("every property declares one, if only `mixed`"));
        }
        let property = Property { docs, ty: self.hint()?, name: self.variable("a `$property`")? };
        let access = if self.eat(";") {
            Access::Field { is_readonly: readonly.is_some() }
        } else if self.sees("=>") || self.sees("do") {
            Access::Hooks { get: self.body(property.getter(property.name.span))?, set: None }
        } else {
            self.expect("{").map_err(|failure| failure.help(FORMS))?;
            self.hooks(&property)?
        };
        if let (Some(keyword), Access::Hooks { set: Some(_), .. }) = (readonly, &access) {
            self.errors.push(error(keyword, "a `readonly` property has no `set`").help("remove one of them"));
        }
        Ok((self.errors.len() == errors_before).then_some(HookedProperty { property, access }))
    }

    /// Up to and including the `}`.
    fn hooks(&mut self, property: &Property) -> Parsed<Access> {
        let (mut get, mut set) = (None, None);
        loop {
            self.locals.clear();
            let start = self.here();
            let (hook, signature) = match self.keyword("get") {
                Some(keyword) => (&mut get, property.getter(keyword)),
                None if self.keyword("set").is_some() => (&mut set, property.setter(start)),
                None => return Err(self.expected("`get` or `set`").help(FORMS)),
            };
            if self.sees("(") {
                return Err(
                    error(self.here(), "a hook has no list of arguments").help("remove it: `set` gets `$value`")
                );
            }
            if hook.replace(self.body(signature)?).is_some() {
                return Err(error(start, "a property has each hook only once").help("remove one of them"));
            }
            if self.eat("}") {
                return Ok(Access::Hooks { get: get.flatten(), set: set.flatten() });
            }
        }
    }
}
