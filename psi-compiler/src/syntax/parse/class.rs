//! Classes and their members.

use super::parser::{Parsed, Parser};
use super::signature::MODIFIERS;
use crate::base::{Kind, Token, error};
use crate::syntax::item::{Class, Free, Slot};
use crate::syntax::tree::{ExprKind, Name};

fn starts_method(token: &Token) -> bool {
    token.is_keyword("function") || MODIFIERS.iter().any(|word| token.is_keyword(word))
}

impl Parser<'_> {
    pub(super) fn class(&mut self, docs: String) -> Parsed<Class> {
        let name = self.declared_name("the class's name")?;
        self.expect("for").map_err(|failure| {
            let parent = self
                .peek_ahead(1)
                .filter(|parent| parent.text.ends_with("Exception") || parent.text.ends_with("Error"));
            failure.help(match parent.filter(|_| self.sees("extends")) {
                Some(parent) => format!("write `exception {} extends {};`", self.sources.text(name.span), parent.text),
                None => "a class wraps a C pointer: `class Db for sqlite3 * { … }`".into(),
            })
        })?;
        let c_type = self.type_name_before(&["{", ";", "[", "extends", "implements"])?;
        let is_vector = self.eat("[");
        if is_vector {
            self.expect("]")
                .map_err(|failure| failure.help("a vector gets its length from `new`: write `double[]`"))?;
        }
        let parent = self.keyword("extends").map(|_| self.php_name("the parent class")).transpose()?;
        let interfaces = self.keyword("implements").map(|_| self.separated(|parser| parser.php_name("an interface")));
        let interfaces = interfaces.transpose()?.unwrap_or_default();
        let (constants, patterns, properties, free, slots, state, methods, binds) = Default::default();
        let mut class = Class {
            docs,
            name,
            c_type,
            is_vector,
            parent,
            interfaces,
            constants,
            patterns,
            properties,
            free,
            slots,
            state,
            methods,
            binds,
            has_errors: false,
        };
        if self.eat(";") {
            return Ok(class);
        }
        self.expect("{")?;
        while !self.eat("}") {
            if self.peek().is_none() {
                return Err(self.expected("`}`"));
            }
            let start = self.at;
            if let Err(failure) = self.class_member(&mut class) {
                self.recover(failure, start, starts_method);
            }
        }
        Ok(Class { has_errors: !self.errors.is_empty(), ..class })
    }

    fn class_member(&mut self, class: &mut Class) -> Parsed<()> {
        self.locals.clear();
        self.skip_modifiers_of_php(&["readonly"]);
        if let Some(keyword) = self.keyword("free") {
            let errors_before = self.errors.len();
            let free = match self.keyword("do") {
                Some(_) => {
                    Free::Body(keyword, Some(self.block()?.unchecked()).filter(|_| self.errors.len() == errors_before))
                }
                None => self.free_function()?,
            };
            if class.free.replace(free).is_some() {
                return Err(error(keyword, "a class has only one `free`").help("remove one of them"));
            }
        } else if self.peek().is_some_and(starts_method) {
            class.methods.extend(self.r#impl()?);
        } else if self.peek_ahead(1).is_some_and(|next| next.kind == Kind::String) && self.keyword("bind").is_some() {
            class.binds.push(self.bind_in_class()?);
        } else if self.sees_slot() {
            class.slots.push(self.slot()?);
        } else if !self.peek_ahead(1).is_some_and(starts_method) && self.keyword("private").is_some() {
            let specifiers = self.specifiers()?;
            class.state.extend(self.separated(|parser| parser.declarator(&specifiers))?);
            self.end_member("C state starts as zeroes")?;
        } else if self.sees("const") {
            self.class_constant(class)?;
        } else if self.sees_property() {
            class.properties.extend(self.hooked_property()?);
        } else if self.sees("private") {
            let help = match self.sees_ahead(2, "__construct") {
                true => "leave the constructor out: without one, scripts cannot use `new`",
                false => "move a `private function` out of the class, and pass it `$this`",
            };
            return Err(error(self.here(), "a method cannot be private").help(help));
        } else if !self.eat(";") {
            let help = "a class has only methods, properties, constants, `private` members, `bind` and its `free`";
            return Err(self.expected("`function`, a property, `const`, `private` or `free`").help(help));
        }
        Ok(())
    }

    fn class_constant(&mut self, class: &mut Class) -> Parsed<()> {
        let docs = self.docs();
        self.at += 1;
        if self.sees_kind(Kind::String) {
            class.patterns.push(self.text("a pattern")?);
        } else {
            class.constants.push(self.constant(docs, Self::member_name)?);
        }
        self.expect(";")
    }

    pub(super) fn member_name(&mut self, what: &str) -> Parsed<Name> {
        self.token(Kind::Word, what)
    }

    fn free_function(&mut self) -> Parsed<Free> {
        const FORMS: &str = "write `free sqlite3_close;`, or `free do { … }` for more than that";
        let function = self.token(Kind::Word, "the name of a C function").map_err(|failure| failure.help(FORMS))?;
        self.expect(";").map_err(|failure| failure.help(FORMS))?;
        Ok(Free::Function(function))
    }

    /// `private`, and a `$name` before any parenthesis or the end.
    pub(super) fn sees_slot(&self) -> bool {
        let mut ahead = (1..).map_while(|distance| self.peek_ahead(distance));
        let end =
            ahead.find(|token| token.kind == Kind::Variable || ["(", ";", "{", "="].iter().any(|end| token.is(end)));
        self.peek().is_some_and(|token| token.is_keyword("private"))
            && end.is_some_and(|end| end.kind == Kind::Variable)
    }

    pub(super) fn slot(&mut self) -> Parsed<Slot> {
        self.at += 1;
        if self.sees_kind(Kind::Variable) {
            return Err(self.expected("the slot's type").help("every slot declares one, if only `mixed`"));
        }
        let slot = Slot { ty: self.hint()?, name: self.variable("a `$name`")? };
        self.end_member("a slot starts as null").map(|()| slot)
    }

    /// The member is whole even with a value.
    fn end_member(&mut self, rule: &str) -> Parsed<()> {
        let start = self.here();
        if self.eat("=") {
            let is_null = matches!(self.initializer()?.kind, ExprKind::Null);
            let unwanted = error(self.since(start), format!("{rule}, and takes no value here"));
            self.errors
                .extend((!is_null).then(|| unwanted.help("assign it in a constructor, or where it is first needed")));
        }
        self.expect(";")
    }
}
