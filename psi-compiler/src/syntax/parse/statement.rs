//! An impl's body.

use super::parser::{Parsed, Parser, STATEMENTS, starts_statement};
use crate::base::{Kind, error, list};
use crate::syntax::tree::{Impl, Statement, StatementKind};

impl Parser<'_> {
    /// `None` if a statement had an error: checking the rest would report what it should have declared.
    pub(super) fn r#impl(&mut self) -> Parsed<Option<Impl>> {
        let signature = self.signature()?;
        if self.eat("=>") {
            let start = self.here();
            let statement = Statement { kind: self.r#return()?, span: self.since(start) };
            self.expect(";")?;
            return Ok(Some(Impl { signature, statements: vec![statement] }));
        }
        if !self.eat("{") {
            return Err(self
                .expected("`=>` and a call, or a body in braces")
                .help("write `=> f($a, $b);`, or `{ return f($a, $b); }`"));
        }

        let (mut statements, errors_before) = (Vec::new(), self.errors.len());
        while !self.eat("}") {
            if self.peek().is_none() {
                return Err(self.expected("`}`"));
            }
            let start = self.at;
            match self.statement() {
                Ok(statement) => statements.extend(statement),
                Err(failure) => self.recover(failure, start, starts_statement),
            }
        }
        Ok((self.errors.len() == errors_before).then_some(Impl { signature, statements }))
    }

    fn statement(&mut self) -> Parsed<Option<Statement>> {
        if self.eat(";") {
            return Ok(None);
        }
        let (start, word) = (self.here(), self.peek().map(|token| token.text.to_ascii_lowercase()).unwrap_or_default());
        if self.take_if(starts_statement).is_none() {
            let help = format!("a statement starts with {}", list(STATEMENTS, "or"));
            return Err(self.expected("a statement").suggest(&word, STATEMENTS, help));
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
                StatementKind::Let { name, value: self.expr()?, is_temp: word == "temp" }
            }
            "return" => self.r#return()?,
            "set" => {
                let variable = self.variable("a by-reference `$argument`")?;
                self.expect("=")?;
                StatementKind::Set { variable, result: self.expr()? }
            }
            "free" => {
                let mut pointers = vec![self.expr()?];
                while self.eat(",") {
                    pointers.push(self.expr()?);
                }
                StatementKind::Free(pointers)
            }
            "pre_assert" => StatementKind::PreAssert(self.expr()?),
            "post_assert" => StatementKind::PostAssert(self.expr()?),
            _ => self.throw()?,
        };
        let span = self.since(start);
        self.expect(";")?;
        Ok(Some(Statement { kind, span }))
    }

    fn r#return(&mut self) -> Parsed<StatementKind> {
        let value = self.expr()?;
        Ok(StatementKind::Return { value, result: self.keyword("as").map(|_| self.expr()).transpose()? })
    }

    fn throw(&mut self) -> Parsed<StatementKind> {
        const FORM: &str = "write `throw Class(message, code) if condition;`, where the code is optional";
        if let Some(new) = self.keyword("new") {
            return Err(error(new, "`throw` takes no `new`").help(FORM));
        }
        let class = self.php_name("an exception class")?;
        self.expect("(").map_err(|failure| failure.help(FORM))?;
        let message = self.expr()?;
        let code = self.eat(",").then(|| self.expr()).transpose()?;
        self.expect(")").and_then(|()| self.expect("if")).map_err(|failure| failure.help(FORM))?;
        Ok(StatementKind::Throw { class, message, code, condition: self.expr()? })
    }
}
