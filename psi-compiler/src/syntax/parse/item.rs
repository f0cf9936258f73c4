//! Top-level items.

use std::path::Path;
use std::rc::Rc;

use super::parser::{Parsed, Parser};
use super::signature::MODIFIERS;
use crate::base::{Diagnostic, Kind, Span, Token, TokenId, error};
use crate::syntax::habits;
use crate::syntax::item::{
    Cases, Constant, Enum, Exception, Import, Item, Library, LibrarySource, Pattern, Private, Property,
};
use crate::syntax::tree::Name;

const KEYWORDS: [&str; 15] = [
    "function",
    "pure",
    "lib",
    "include",
    "const",
    "exception",
    "class",
    "enum",
    "startup",
    "shutdown",
    "use",
    "type",
    "check",
    "rules",
    "bind",
];

impl Parser<'_> {
    /// `None` if its errors are already recorded.
    pub(super) fn item(&mut self, folder: &Rc<Path>) -> Parsed<Option<Item>> {
        let docs = self.docs();
        self.skip_modifiers_of_php(&[]);
        let word = self.peek().map(|token| token.text.to_ascii_lowercase()).unwrap_or_default();
        if word == "function" || MODIFIERS.contains(&word.as_str()) {
            return Ok(self.r#impl()?.map(Item::Impl));
        }
        if self.sees_slot() {
            return self.slot().map(|slot| Some(Item::Slot(slot)));
        }
        if self.peek_ahead(1).is_some_and(|next| next.kind == Kind::Word) && self.keyword("private").is_some() {
            return Ok(self.private()?.map(Item::Private));
        }
        if !KEYWORDS.contains(&word.as_str()) {
            return Err(self.not_an_item(&word));
        }
        self.at += 1;
        let item = match word.as_str() {
            "class" => return self.class(docs).map(|class| Some(Item::Class(class))),
            "enum" => return self.r#enum(docs).map(|declared| Some(Item::Enum(declared))),
            "type" => return Ok(self.conversion()?.map(Item::Conversion)),
            "check" => return Ok(self.check()?.map(Item::Check)),
            "rules" => return self.rules().map(|rules| Some(Item::Rules(rules))),
            "bind" => Item::Bind(self.bind()?),
            "include" => return Err(self.malformed_include()),
            "lib" => {
                let source = if self.keyword("pkg").is_some() { LibrarySource::PkgConfig } else { LibrarySource::Lib };
                Item::Library(Library {
                    name: self
                        .text("the library's name in quotes")
                        .map_err(|failure| failure.help("write `lib \"z\";` for libz"))?,
                    source,
                    folder: folder.clone(),
                })
            }
            "const" if self.sees_kind(Kind::String) => {
                let glob = self.text("a pattern")?;
                let namespace =
                    if self.keyword("in").is_some() { self.php_name("a namespace")?.text } else { String::new() };
                Item::Pattern(Pattern { glob, namespace })
            }
            "const" => Item::Constant(self.constant(docs, Self::declared_name)?),
            "exception" => {
                let name = self.declared_name("the exception's name")?;
                let parent = self.keyword("extends").map(|_| self.php_name("the parent class")).transpose()?;
                if self.eat("{") {
                    return Ok(Some(Item::Exception(Exception { docs, name, parent, properties: self.properties()? })));
                }
                Item::Exception(Exception { docs, name, parent, properties: Vec::new() })
            }
            "startup" => Item::Startup(self.expr()?.unchecked()),
            "shutdown" => Item::Shutdown(self.expr()?.unchecked()),
            _ => return self.list(";", Self::import).map(|imports| Some(Item::Use(imports))),
        };
        // The item is whole even so, and others may need it.
        if self.peek().is_none() {
            self.errors.push(self.expected("`;`"));
        } else {
            self.expect(";")?;
        }
        Ok(Some(item))
    }

    fn r#enum(&mut self, docs: String) -> Parsed<Enum> {
        const FORMS: &str =
            "write `enum Name for \"PREFIX_*\";`, `enum Name for c_enum;`, or `enum Name for int { Case = 1; }`";
        let name = self.declared_name("the enum's name")?;
        if self.sees(":") {
            let (name, is_int) = (self.sources.text(name.span), self.sees_ahead(1, "int"));
            let message = if is_int { "an enum's type follows `for`" } else { "an enum's values are C's integers" };
            return Err(error(self.here(), message).help(format!("write `enum {name} for int {{ … }}`")));
        }
        self.expect("for").map_err(|failure| failure.help(FORMS))?;
        if self.sees_kind(Kind::String) {
            let source = Cases::Pattern(self.text("a pattern")?);
            return self.expect(";").map(|()| Enum { docs, name, source });
        }
        let ty = self.type_name_before(&[";", "{"])?;
        if self.eat(";") {
            return Ok(Enum { docs, name, source: Cases::Members(ty) });
        }
        self.at += 1;
        let mut cases = Vec::new();
        while !self.eat("}") {
            let docs = self.docs();
            if self.peek_ahead(1).is_some_and(|next| next.kind == Kind::Word) {
                self.keyword("case");
            }
            let name = self.member_name("the name of a case")?;
            self.expect("=").map_err(|failure| failure.help("a case has a value: `Start = SEEK_SET;`"))?;
            cases.push(Constant { docs, ty: None, name, value: self.constant_expr()? });
            self.expect(";")?;
        }
        Ok(Enum { docs, name, source: Cases::Written(ty, cases) })
    }

    fn private(&mut self) -> Parsed<Option<Private>> {
        self.declared = self.peek_ahead(1).map(|name| name.text.clone());
        let (signature, c_parameters) = self.private_signature()?;
        Ok(self.body(signature)?.map(|definition| Private { definition, c_parameters, is_check: false }))
    }

    /// Up to and including the `}`.
    fn properties(&mut self) -> Parsed<Vec<Property>> {
        let mut properties = Vec::new();
        while !self.eat("}") {
            let docs = self.docs();
            if let Some(modifier) = self.keyword("public").or_else(|| self.keyword("readonly")) {
                return Err(error(modifier, "an exception's properties are all public and read-only").help("remove it"));
            }
            properties.push(Property { docs, ty: self.hint()?, name: self.variable("a `$property`")? });
            self.expect(";")?;
        }
        Ok(properties)
    }

    fn not_an_item(&mut self, word: &str) -> Diagnostic {
        let is_layout = |pair: &&[TokenId]| self.sources[pair[0]].is("::") && self.sources[pair[1]].is("(");
        if let Some(layout) = self.tokens.windows(2).find(is_layout) {
            return error(Span::of(layout[0]), "explicit layouts are not supported")
                .help("remove each `::(…)`, and `#include` the header or declare all the fields: Clang lays them out");
        }
        if let Some(habit) = self.peek().zip(self.peek_ahead(1)).and_then(|(first, second)| habits::item(first, second))
        {
            return habit.at(self.here());
        }
        let help = "`$variables`, `::` and `=>` belong in a `function`, `class`, `const` or `exception` item";
        let failure = self.expected("an item").suggest(word, KEYWORDS, help);
        self.at += usize::from(self.peek().is_some());
        _ = self.declared_name("");
        failure
    }

    /// `#pragma lib "name"`. Every other directive is Clang's.
    pub(super) fn pragma(&mut self, folder: &Rc<Path>) -> Parsed<Option<Item>> {
        let span = Span::of(self.start);
        let Some(("pragma", rest)) = self.sources[self.start].directive() else { return Ok(None) };
        let Some(name) = rest.strip_prefix("lib").filter(|name| !name.starts_with(crate::base::is_word_part)) else {
            return Ok(None);
        };
        match name.trim().trim_end_matches(';').trim_end().strip_prefix('"').and_then(|name| name.strip_suffix('"')) {
            Some(name) => {
                let (name, source) = (Name::new(name, span), LibrarySource::Pragma);
                Ok(Some(Item::Library(Library { name, source, folder: folder.clone() })))
            }
            None => Err(error(span, "expected the library's name in quotes").help("write `#pragma lib \"z\"`")),
        }
    }

    pub(super) fn text(&mut self, what: &str) -> Parsed<Name> {
        let (bytes, span) = self.string(what)?;
        match String::from_utf8(bytes) {
            Ok(text) if !text.is_empty() && !text.contains(char::is_control) => Ok(Name::new(text, span)),
            _ => Err(error(span, format!("expected {what}, found an empty or unprintable one"))),
        }
    }

    pub(super) fn declared_name(&mut self, what: &str) -> Parsed<Name> {
        self.php_name(what).inspect(|name| self.declared = Some(name.text.clone()))
    }

    /// The loader has taken every `include` that is well formed.
    fn malformed_include(&mut self) -> Diagnostic {
        self.keyword("ext_psi");
        while self.token(Kind::String, "").is_ok() {
            if !self.eat(",") {
                return self.expected("`,` or `;`");
            }
        }
        self.expected("a path in quotes").help("write `include \"api.psi\";`, or `#include <api.h>` for a C header")
    }

    pub(super) fn constant(&mut self, docs: String, name: fn(&mut Self, &str) -> Parsed<Name>) -> Parsed<Constant> {
        let starts_name = |second: &Token| second.kind == Kind::Word || (second.is("\\") && second.spaced);
        let is_typed = self.sees_kind(Kind::Word) && self.peek_ahead(1).is_some_and(starts_name);
        let ty = is_typed.then(|| self.hint()).transpose()?;
        let name = name(self, "the constant's name")?;
        self.expect("=").map_err(|failure| failure.help("a constant has a value: `const int zlib::BEST = 9;`"))?;
        Ok(Constant { docs, ty, name, value: self.constant_expr()? })
    }

    fn import(&mut self) -> Parsed<Import> {
        let name = self.token(Kind::Word, "the name of a C function")?;
        if self.sees("\\") || self.sees("::") {
            let wrong = error(self.here(), "`use` gives a C name to Rust, and imports no PHP name");
            return Err(wrong.help("remove it, and write the whole name where you need it"));
        }
        let alias = self.keyword("as").map(|_| self.token(Kind::Word, "a Rust name")).transpose()?;
        Ok(Import { name, alias })
    }
}
