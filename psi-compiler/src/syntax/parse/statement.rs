//! An impl's body.

use super::parser::{Parsed, Parser, STATEMENTS, starts_statement};
use crate::base::{Diagnostic, Kind, error, list, nearest};
use crate::syntax::item::{Impl, Signature};
use crate::syntax::tree::{Expr, Statement, StatementKind};

impl Parser<'_> {
    /// `None` if a statement had an error: checking the rest would report what it should have declared.
    pub(super) fn r#impl(&mut self) -> Parsed<Option<Impl>> {
        self.locals.clear();
        let signature = self.signature()?;
        self.body(signature)
    }

    pub(super) fn body(&mut self, signature: Signature) -> Parsed<Option<Impl>> {
        let (start, errors_before) = (self.here(), self.errors.len());
        if self.keyword("do").is_some() {
            let statements = vec![Statement { kind: StatementKind::Do(self.block()?), span: start }];
            return Ok((self.errors.len() == errors_before).then_some(Impl { signature, statements }));
        }
        if self.eat("=>") {
            let start = self.here();
            let statement = Statement { kind: self.r#return()?, span: self.since(start) };
            self.expect(";")?;
            return Ok((self.errors.len() == errors_before).then_some(Impl { signature, statements: vec![statement] }));
        }
        if !self.eat("{") {
            return Err(self
                .expected("`=>` and a call, or `do` and a body")
                .help("write `=> f($a, $b);`, or `do { … }`"));
        }

        let mut statements = Vec::new();
        while !self.eat("}") {
            if self.peek().is_none() {
                return Err(self.expected("`}`"));
            }
            let start = self.at;
            match self.statement() {
                Ok(statement) => statements.extend(statement),
                // The rest would only fail in the same way.
                Err(failure) if self.at == start && self.ordered_statement().is_some() => {
                    self.errors.push(failure);
                    self.skip_to_end_of_body();
                }
                Err(failure) => self.recover(failure, start, starts_statement),
            }
        }
        Ok((self.errors.len() == errors_before).then_some(Impl { signature, statements }))
    }

    fn skip_to_end_of_body(&mut self) {
        let mut depth = 0_usize;
        while let Some(token) = self.peek().filter(|token| depth > 0 || !token.is("}")) {
            depth = depth + usize::from(token.is("{")) - usize::from(token.is("}"));
            self.at += 1;
        }
    }

    fn statement(&mut self) -> Parsed<Option<Statement>> {
        if self.eat(";") {
            return Ok(None);
        }
        let (start, word) = (self.here(), self.peek().map(|token| token.text.to_ascii_lowercase()).unwrap_or_default());
        if self.take_if(starts_statement).is_none() {
            let help = format!("a statement starts with {}", list(STATEMENTS, "or"));
            return Err(self
                .ordered_statement()
                .unwrap_or_else(|| self.expected("a statement").suggest(&word, STATEMENTS, help)));
        }
        let kind = match word.as_str() {
            "let" | "temp" => {
                let name = self.token(Kind::Word, "a C parameter's name").map_err(|failure| {
                    match self.sees_kind(Kind::Variable) {
                        true => failure.help("`let` names a C value, without a `$`; `set` assigns a PHP argument"),
                        false => failure,
                    }
                })?;
                self.expect("=")?;
                self.locals.push(name.text.clone());
                StatementKind::Let { name, value: self.expr()?, is_temp: word == "temp" }
            }
            "return" => self.r#return()?,
            "set" => {
                let variable = self.variable("a by-reference `$argument`")?;
                self.expect("=")?;
                StatementKind::Set { variable, result: self.expr()? }
            }
            "free" => StatementKind::Free(self.separated(|parser| parser.expr().map(Expr::unchecked))?),
            "pre_assert" => StatementKind::PreAssert(self.expr()?),
            "post_assert" => StatementKind::PostAssert(self.expr()?),
            _ => self.conditional_throw()?,
        };
        let span = self.since(start);
        self.expect(";")?;
        Ok(Some(Statement { kind, span }))
    }

    fn r#return(&mut self) -> Parsed<StatementKind> {
        let value = self.expr()?;
        Ok(StatementKind::Return { value, result: self.keyword("as").map(|_| self.expr()).transpose()? })
    }

    fn conditional_throw(&mut self) -> Parsed<StatementKind> {
        let throw = self.throw()?;
        let help =
            "write `throw Class(message, code) if condition;`, or make the body `do { … }` to throw at this point";
        self.expect("if").map_err(|failure| failure.help(help))?;
        Ok(StatementKind::Throw { throw, condition: self.expr()? })
    }

    /// The error for what only an ordered body has.
    fn ordered_statement(&self) -> Option<Diagnostic> {
        const KEYWORDS: [&str; 9] = ["if", "while", "for", "foreach", "defer", "undo", "yield", "break", "continue"];
        let first = self.peek()?;
        let is_misspelt = first.kind == Kind::Word
            && !self.c_names.contains_key(&first.text)
            && nearest(&first.text, STATEMENTS).is_some();
        let what = match first.kind {
            _ if KEYWORDS.iter().any(|keyword| first.is_keyword(keyword)) => format!("`{}`", first.text),
            _ if is_misspelt => return None,
            _ if self.sees_declaration() => "a declaration".into(),
            Kind::Word | Kind::Variable if self.sees_ahead(1, "(") => "a call by itself".into(),
            Kind::Word | Kind::Variable
                if ["=", "[", ".", "->", "++", "+="].iter().any(|next| self.sees_ahead(1, next)) =>
            {
                "an assignment".into()
            }
            _ => return None,
        };
        let ordered =
            error(self.here(), format!("{what} needs an ordered body, whose statements run as they are written"));
        let help = format!("write `do {{ … }}`. Without `do`, a statement starts with {}", list(STATEMENTS, "or"));
        Some(ordered.help(help))
    }
}
