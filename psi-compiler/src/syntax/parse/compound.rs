//! Expressions with parts in brackets: initializers, arrays, `match` and `throw`.

use super::parser::{Parsed, Parser};
use crate::base::{Kind, error};
use crate::syntax::tree::{Designator, Expr, ExprKind, Match, Member, Throw};

impl Parser<'_> {
    /// An expression, or C's `{ … }`.
    pub(super) fn initializer(&mut self) -> Parsed<Expr> {
        let start = self.here();
        if !self.eat("{") {
            return self.expr();
        }
        let members = self.nested(|parser| parser.list("}", Self::member_of_braces))?;
        Ok(self.finish(ExprKind::Braces(members), start))
    }

    fn member_of_braces(&mut self) -> Parsed<Member> {
        let mut designators = Vec::new();
        loop {
            if self.eat(".") {
                designators.push(Designator::Field(self.token(Kind::Word, "a field's name")?));
            } else if self.eat("[") {
                designators.push(Designator::Index(self.expr()?));
                self.expect("]")?;
            } else {
                break;
            }
        }
        if !designators.is_empty() {
            self.expect("=")?;
        }
        Ok(Member { designators, value: self.initializer()? })
    }

    /// What follows `[`.
    pub(super) fn array(&mut self) -> Parsed<ExprKind> {
        self.list("]", Self::keyed).map(ExprKind::Array)
    }

    /// `value`, or `key => value`.
    pub(super) fn keyed(&mut self) -> Parsed<(Option<Expr>, Expr)> {
        let first = self.expr()?;
        Ok(if self.eat("=>") { (Some(first), self.expr()?) } else { (None, first) })
    }

    /// Only the brace tells it from a call of a C function `match`.
    pub(super) fn sees_match(&self) -> bool {
        if !self.peek().is_some_and(|token| token.is_keyword("match")) || !self.sees_ahead(1, "(") {
            return false;
        }
        let mut depth = 0_isize;
        let closing = (1..self.tokens.len() - self.at).find(|&distance| {
            depth += isize::from(self.sees_ahead(distance, "(")) - isize::from(self.sees_ahead(distance, ")"));
            depth == 0
        });
        closing.is_some_and(|closing| self.sees_ahead(closing + 1, "{"))
    }

    pub(super) fn r#match(&mut self) -> Parsed<ExprKind> {
        self.at += 1;
        let mut choice = Match { subject: self.parenthesized()?, arms: Vec::new(), default: None };
        self.expect("{")?;
        self.list("}", |parser| {
            let Some(keyword) = parser.keyword("default") else {
                if parser.sees("=>") {
                    return Err(error(parser.here(), "this arm has no case before its `=>`"));
                }
                let cases = parser.list("=>", Self::expr)?;
                choice.arms.push((cases, parser.expr()?));
                return Ok(());
            };
            parser.expect("=>")?;
            match choice.default.replace(parser.expr()?) {
                Some(_) => Err(error(keyword, "a `match` has only one `default`").help("remove one of them")),
                None => Ok(()),
            }
        })?;
        Ok(ExprKind::Match(Box::new(choice)))
    }

    pub(super) fn parenthesized(&mut self) -> Parsed<Expr> {
        self.expect("(")?;
        let inner = self.expr()?;
        self.expect(")").map(|()| inner)
    }

    pub(super) fn sees_throw(&self) -> bool {
        let starts_name =
            self.peek_ahead(1).is_some_and(|next| next.kind == Kind::Word || next.is("\\") || next.is("::"));
        starts_name && self.peek().is_some_and(|token| token.is_keyword("throw"))
    }

    /// What follows the keyword.
    pub(super) fn throw(&mut self) -> Parsed<Throw> {
        const FORM: &str = "write `throw Class(message, code)`, where the code is optional";
        if let Some(new) = self.keyword("new") {
            return Err(error(new, "`throw` takes no `new`").help(FORM));
        }
        let class = self.php_name("an exception class")?;
        self.expect("(").map_err(|failure| failure.help(FORM))?;
        let mut throw = Throw { class, message: self.expr()?, code: None, properties: Vec::new() };
        while self.eat(",") && !self.sees(")") {
            if self.sees_kind(Kind::Word) && self.sees_ahead(1, ":") {
                let name = self.token(Kind::Word, "a property's name")?;
                self.at += 1;
                throw.properties.push((name, self.expr()?));
            } else if throw.code.is_none() && throw.properties.is_empty() {
                throw.code = Some(self.expr()?);
            } else {
                return Err(self
                    .expected("a property's name")
                    .help("after the message and the code, write `name: value`"));
            }
        }
        self.expect(")").map(|()| throw).map_err(|failure| failure.help(FORM))
    }
}
