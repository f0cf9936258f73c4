//! `rules`, and the facts in it.

use super::parser::{Parsed, Parser};
use crate::base::{Kind, Span, error, list};
use crate::syntax::rules::{Fact, FactKind, Rules, Selected, Selector, Start};
use crate::syntax::tree::Name;

const FACTS: [&str; 21] = [
    "lent", "kept", "taken", "given", "out", "updated", "fixed", "data", "options", "length", "owned", "view",
    "counted", "status", "bool", "bits", "int", "path", "nullable", "require", "skip",
];

const AFTER_TYPE: [&str; 7] = [";", ",", "=", "\"", "for", "by", "always"];

impl Parser<'_> {
    pub(super) fn rules(&mut self) -> Parsed<Rules> {
        let mut rules = Rules { patterns: self.patterns()?, facts: Vec::new() };
        self.expect("{").map_err(|failure| failure.help("write `rules \"lib_*\" { lent strings; }`"))?;
        while !self.eat("}") {
            if self.peek().is_none() {
                return Err(self.expected("`}`"));
            }
            let start = self.at;
            match self.fact() {
                Ok(fact) => rules.facts.extend(fact),
                Err(failure) => self.recover(failure, start, |_| false),
            }
        }
        Ok(rules)
    }

    fn fact(&mut self) -> Parsed<Option<Fact>> {
        let (span, word) = (self.here(), self.peek().map(|token| token.text.to_ascii_lowercase()).unwrap_or_default());
        if self.eat(";") {
            return Ok(None);
        }
        if self.take_if(|token| FACTS.iter().any(|fact| token.is_keyword(fact))).is_none() {
            return Err(self.expected("a fact").suggest(&word, FACTS, format!("the facts are {}", list(FACTS, "and"))));
        }
        let has_selectors = !["require", "skip"].contains(&word.as_str());
        let selectors = if has_selectors { self.separated(Self::selector)? } else { Vec::new() };
        let kind = match word.as_str() {
            "lent" => FactKind::Lent,
            "kept" => FactKind::Kept,
            "taken" => FactKind::Taken { always: self.keyword("always").is_some() },
            "given" => FactKind::Given { always: self.keyword("always").is_some() },
            "out" | "updated" => FactKind::Out { is_updated: word == "updated" },
            "fixed" => FactKind::Fixed(self.expect("=").and_then(|()| self.expr())?),
            "data" => FactKind::Data,
            "options" if self.keyword("by").is_some() => FactKind::Options(Start::Call(self.expr()?.span)),
            "options" => {
                self.expect("=").map_err(|failure| failure.help("write `= INITIALIZER`, or `by init(&value)`"))?;
                FactKind::Options(Start::Value(self.initializer()?.span))
            }
            "length" => {
                FactKind::Length(self.keyword("for").map_or(Ok(Vec::new()), |_| self.separated(Self::selector))?)
            }
            "owned" => FactKind::Owned(self.keyword("by").map(|_| self.function_name()).transpose()?),
            "view" => FactKind::View,
            "counted" => FactKind::Counted(self.expect("by").and_then(|()| self.function_name())?),
            "status" => FactKind::Status,
            "bool" => FactKind::Bool,
            "bits" => FactKind::Bits,
            "int" => FactKind::Int,
            "path" => FactKind::Path,
            "nullable" => FactKind::Nullable,
            "require" => FactKind::Require(self.expr()?),
            _ => FactKind::Skip(self.sees_kind(Kind::String).then(|| self.text("the reason")).transpose()?),
        };
        check_selectors(&kind, &selectors, &word, span)?;
        self.expect(";").map(|()| Some(Fact { kind, selectors, span }))
    }

    fn function_name(&mut self) -> Parsed<Name> {
        self.token(Kind::Word, "the name of a C function")
    }

    fn selector(&mut self) -> Parsed<Selector> {
        if self.keyword("result").is_some() {
            return Ok(Selector::Result);
        }
        if self.sees_kind(Kind::Number) {
            let Name { text, span } = self.token(Kind::Number, "a position")?;
            let position = text.parse().ok().filter(|&position| position > 0);
            return position.map(Selector::Position).ok_or_else(|| {
                error(span, format!("`{text}` is no parameter's position")).help("the first parameter is `1`")
            });
        }
        let groups = [
            ("strings", Selected::Strings),
            ("handles", Selected::Handles),
            ("structs", Selected::Structs),
            ("callbacks", Selected::Callbacks),
        ];
        let singular =
            |word: &&str| self.sees(&word[..word.len() - 1]) && !self.peek().is_some_and(|own| self.is_type(own));
        if let Some(group) = ["strings", "handles", "callbacks"].into_iter().find(singular) {
            return Err(self.expected("a C type or a group").help(format!("did you mean `{group}`?")));
        }
        let kind = match groups.into_iter().find(|(word, _)| self.keyword(word).is_some()) {
            Some((_, group)) => Some(group),
            None if self.sees_kind(Kind::String) => None,
            None if self.sees_kind(Kind::Word) => Some(Selected::Type(self.type_name_before(&AFTER_TYPE)?)),
            None => {
                let help =
                    "write a C type, a pattern of names in quotes, a position, `result`, or a group such as `strings`";
                return Err(self.expected("what the fact is about").help(help));
            }
        };
        let name = self.sees_kind(Kind::String).then(|| self.text("a pattern of parameter names")).transpose()?;
        Ok(Selector::Parameters { kind, name })
    }
}

fn check_selectors(kind: &FactKind, selectors: &[Selector], word: &str, span: Span) -> Parsed<()> {
    use FactKind::*;
    let is_result = |selector: &Selector| matches!(selector, Selector::Result);
    match kind {
        Status if !selectors.iter().all(is_result) => {
            Err(error(span, "only a result can be a status").help("write `status result;`"))
        }
        Kept | Taken { .. } | Given { .. } | Out { .. } | Fixed(_) | Data | Options(_) | Path
            if selectors.iter().any(is_result) =>
        {
            Err(error(span, format!("`{word}` is about parameters, and not the result"))
                .help("a pointer result is `lent`, `owned`, `view` or `counted`"))
        }
        _ => Ok(()),
    }
}
