//! `type`, `check` and `bind`, after their keywords.

use super::parser::{Parsed, Parser};
use crate::base::{Kind, Token, error};
use crate::syntax::returns::assign_returned;
use crate::syntax::rules::{Bind, Check, Conversion, Part, PartBody};
use crate::syntax::tree::Name;

const PARTS: [&str; 3] = ["from", "to", "free"];

impl Parser<'_> {
    pub(super) fn patterns(&mut self) -> Parsed<Vec<Name>> {
        self.separated(|parser| parser.text("a pattern of C names in quotes"))
    }

    pub(super) fn bind(&mut self) -> Parsed<Bind> {
        let patterns = self.patterns()?;
        let namespace = self.keyword("in").map(|_| self.php_name("a namespace")).transpose()?;
        Ok(Bind { patterns, namespace: namespace.map(|namespace| namespace.text).unwrap_or_default() })
    }

    pub(super) fn bind_in_class(&mut self) -> Parsed<Bind> {
        let patterns = self.patterns()?;
        if let Some(keyword) = self.keyword("in") {
            return Err(error(keyword, "in a class, `bind` writes methods, which have no namespace")
                .help("remove `in …`, or move the `bind` out of the class"));
        }
        self.expect(";").map(|()| Bind { patterns, namespace: String::new() })
    }

    /// `None` if its errors are already recorded.
    pub(super) fn check(&mut self) -> Parsed<Option<Check>> {
        const FORM: &str = "write `check \"lib_*\" (int result) do { … }`";
        let patterns = self.patterns()?;
        self.expect("(").map_err(|failure| failure.help(FORM))?;
        let parameters = self.list(")", |parser| {
            let specifiers = parser.specifiers()?;
            parser.declarator(&specifiers)
        })?;
        self.expect("do").map_err(|failure| failure.help(FORM))?;
        let body = self.block()?.unchecked();
        Ok(self.errors.is_empty().then_some(Check { patterns, parameters, body }))
    }

    /// `None` if its errors are already recorded.
    pub(super) fn conversion(&mut self) -> Parsed<Option<Conversion>> {
        let c_type = self.type_name("as")?;
        let mut conversion = Conversion { c_type, hint: self.hint()?, from: None, to: None, free: None };
        self.expect("{").map_err(|failure| failure.help("write `{ from $x => …; to => …; }`"))?;
        self.locals.push("value".into());
        while !self.eat("}") {
            if self.peek().is_none() {
                return Err(self.expected("`}`"));
            }
            let start = self.at;
            if let Err(failure) = self.conversion_part(&mut conversion) {
                self.recover(failure, start, |_| false);
            }
        }
        Ok(self.errors.is_empty().then_some(conversion))
    }

    fn conversion_part(&mut self, conversion: &mut Conversion) -> Parsed<()> {
        let (keyword, word) =
            (self.here(), self.peek().map(|token| token.text.to_ascii_lowercase()).unwrap_or_default());
        let is_part = |token: &Token| PARTS.iter().any(|part| token.is_keyword(part));
        if self.eat(";") {
            return Ok(());
        }
        if self.take_if(is_part).is_none() {
            let help = "a `type` has `from $x => …;`, `to => …;` and `free …;`";
            return Err(self.expected("`from`, `to` or `free`").suggest(&word, PARTS, help));
        }
        let is_repeated = match word.as_str() {
            "from" => {
                let variable = self.variable("a `$name` for the PHP value")?;
                let mut part = self.part(true)?;
                if let PartBody::Do(block) = &mut part.body {
                    assign_returned(block)?;
                }
                conversion.from.replace((variable, part)).is_some()
            }
            "to" => conversion.to.replace(self.part(true)?).is_some(),
            _ => {
                let Part { body, span } = self.part(false)?;
                let body = match body {
                    PartBody::Value(call) => PartBody::Value(call.unchecked()),
                    PartBody::Do(block) => PartBody::Do(block.unchecked()),
                };
                conversion.free.replace(Part { body, span }).is_some()
            }
        };
        match is_repeated {
            true => Err(error(keyword, format!("a `type` has only one `{word}`")).help("remove one of them")),
            false => Ok(()),
        }
    }

    fn part(&mut self, needs_arrow: bool) -> Parsed<Part> {
        if self.keyword("do").is_some() {
            let start = self.here();
            return Ok(Part { body: PartBody::Do(self.block()?), span: self.since(start) });
        }
        if !self.eat("=>") && needs_arrow {
            return Err(self.expected("`=>` or `do`"));
        }
        let start = self.here();
        let value = self.expr()?;
        if !needs_arrow && self.sources[start.first].kind == Kind::Word && value.as_name().is_some() {
            let call = format!("write `free {}(&value);`", self.sources.text(value.span));
            return Err(error(value.span, "the `free` of a `type` is a call").help(call));
        }
        let span = self.since(start);
        self.expect(";").map(|()| Part { body: PartBody::Value(value), span })
    }
}
