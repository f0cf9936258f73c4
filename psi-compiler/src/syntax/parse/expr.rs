//! C's expressions, with `$variables` and callbacks.

use super::parser::{Parsed, Parser};
use crate::base::{Kind, Span, Token, error};
use crate::syntax::builtin::Builtin;
use crate::syntax::lex::{Number, parse_number};
use crate::syntax::operator::{BinaryOp, UnaryOp};
use crate::syntax::tree::{Call, Callback, Expr, ExprKind, Name, Update};

impl Parser<'_> {
    pub(super) fn expr(&mut self) -> Parsed<Expr> {
        self.nested(|parser| {
            let first = parser.coalescing()?;
            let span = first.span;
            let kind = if parser.eat("?") {
                if parser.sees(":") {
                    return Err(error(parser.here(), "there is no `?:` without a middle")
                        .help("write `a ? a : b`, or `a ?? b` to test for null"));
                }
                let then = parser.expr()?;
                parser.expect(":")?;
                ExprKind::Conditional(Box::new([first, then, parser.expr()?]))
            } else if parser.eat("=") {
                ExprKind::Assign(Box::new([first, parser.expr()?]))
            } else if let Some(update) = parser.update_operator() {
                ExprKind::Update(update, Box::new([first, parser.expr()?]))
            } else {
                return Ok(first);
            };
            Ok(parser.finish(kind, span))
        })
    }

    pub(super) fn finish(&self, kind: ExprKind, start: Span) -> Expr {
        Expr { kind, span: self.since(start) }
    }

    fn update_operator(&mut self) -> Option<Update> {
        if self.sees(".") && self.sees_ahead(1, "=") {
            self.at += 2;
            return Some(Update::Append);
        }
        let is_compound = |operator: &BinaryOp| matches!(operator, BinaryOp::Arithmetic(_) | BinaryOp::Bitwise(_));
        let mut operators = BinaryOp::ALL.into_iter().map(|(_, operator, _)| operator).filter(is_compound);
        operators.find(|operator| self.eat(&format!("{operator}="))).map(Update::Compound)
    }

    fn step_operator(&mut self) -> Option<BinaryOp> {
        [("++", BinaryOp::ADD), ("--", BinaryOp::SUBTRACT)]
            .into_iter()
            .find(|(symbol, _)| self.eat(symbol))
            .map(|row| row.1)
    }

    fn coalescing(&mut self) -> Parsed<Expr> {
        let first = self.binary(0)?;
        if !self.sees("?") || !self.sees_ahead(1, "?") {
            return Ok(first);
        }
        self.at += 2;
        if self.sees("=") {
            return Err(error(self.here(), "there is no `??=`").help("write `$x = $x ?? value`"));
        }
        let (span, otherwise) = (first.span, self.nested(Self::coalescing)?);
        Ok(self.finish(ExprKind::Coalesce(Box::new([first, otherwise])), span))
    }

    fn binary(&mut self, least: usize) -> Parsed<Expr> {
        let mut left = self.unary()?;
        while let Some((level, operator)) = self.binary_operator().filter(|(level, _)| *level >= least) {
            self.deepen()?;
            self.at += 1;
            if matches!(operator, BinaryOp::EQUAL | BinaryOp::NOT_EQUAL) && self.sees("=") {
                return Err(
                    error(self.here(), format!("there is no `{operator}=`")).help(format!("write `{operator}`"))
                );
            }
            self.refuse_operator_of_php()?;
            let (span, right) = (left.span, self.binary(level + 1)?);
            left = self.finish(ExprKind::Binary(operator, Box::new([left, right])), span);
        }
        Ok(left)
    }

    /// After the first half of what may be one.
    fn refuse_operator_of_php(&self) -> Parsed<()> {
        let first = self.tokens[self.at - 1];
        let is_number = self.peek_ahead(1).is_some_and(|operand| matches!(operand.kind, Kind::Number));
        let (operator, help) = match self.sources[first].text.as_str() {
            "<=" if self.sees(">") => ("<=>", "write `(a > b) - (a < b)`"),
            "*" if self.sees("*") && is_number => ("**", "write `pow(a, b)`, which is in `<math.h>`"),
            _ => return Ok(()),
        };
        Err(error(Span::of(first).to(self.here()), format!("there is no `{operator}`")).help(help))
    }

    fn binary_operator(&self) -> Option<(usize, BinaryOp)> {
        BinaryOp::ALL.into_iter().find(|(symbol, ..)| self.sees(symbol)).map(|(_, operator, level)| (level, operator))
    }

    fn unary(&mut self) -> Parsed<Expr> {
        let start = self.here();
        let operand = |parser: &mut Self| parser.nested(Self::unary).map(Box::new);
        let kind = if let Some((_, operator)) = UnaryOp::ALL.into_iter().find(|(symbol, _)| self.eat(symbol)) {
            ExprKind::Unary(operator, operand(self)?)
        } else if let Some(operator) = self.step_operator() {
            ExprKind::Update(Update::Compound(operator), Box::new([*operand(self)?, Expr::int(1, start)]))
        } else if self.keyword("sizeof").is_some() {
            match self.parenthesized_type()? {
                Some(ty) => ExprKind::SizeOfType(ty),
                None => ExprKind::SizeOf(operand(self)?),
            }
        } else if let Some(ty) = self.parenthesized_type()? {
            if self.sees("{") {
                let literal = ExprKind::Cast(ty, Box::new(self.initializer()?));
                return self.postfix(self.finish(literal, start));
            }
            ExprKind::Cast(ty, operand(self)?)
        } else if self.keyword("static").is_some() {
            ExprKind::Static(operand(self)?)
        } else {
            let primary = self.primary()?;
            return self.postfix(primary);
        };
        Ok(self.finish(kind, start))
    }

    fn parenthesized_type(&mut self) -> Parsed<Option<Name>> {
        let (first, second) = (self.peek_ahead(1), self.peek_ahead(2));
        let is_typedef = first.is_some_and(|first| self.is_type(first));
        // An unknown word is taken for a type where nothing else would parse, so that the error can say so.
        let operand_follows = self.peek_ahead(3).is_some_and(|third| {
            matches!(third.kind, Kind::Variable | Kind::Number)
                || third.is("{")
                || (third.kind == Kind::Word
                    && !["as", "do", "else", "if", "then"].iter().any(|word| third.is_keyword(word)))
        });
        let must_be_type = first.is_some_and(|first| first.kind == Kind::Word)
            && second.is_some_and(|second| {
                (second.is(")") && operand_follows)
                    || (second.is("*") && self.peek_ahead(3).is_some_and(|third| third.is(")")))
            });
        let is_call =
            second.is_some_and(|second| second.is("(")) && !self.peek_ahead(3).is_some_and(|third| third.is("*"));
        if !self.sees("(") || is_call || !(is_typedef || must_be_type || first.is_some_and(Token::is_type_keyword)) {
            return Ok(None);
        }
        self.at += 1;
        self.type_name(")").map(Some)
    }

    /// C text up to and including `end`, for Clang to make sense of.
    pub(super) fn type_name(&mut self, end: &str) -> Parsed<Name> {
        self.type_name_before(&[end]).inspect(|_| self.at += 1)
    }

    /// The same up to any of these, which stays. A quote stands for any string.
    pub(super) fn type_name_before(&mut self, ends: &[&str]) -> Parsed<Name> {
        let (start, mut depth) = (self.here(), 0_usize);
        let first = self.at;
        while depth > 0 || !ends.iter().any(|end| self.sees(end)) || self.at == first {
            if self.at > first && self.sees_kind(Kind::String) && ends.contains(&"\"") {
                break;
            }
            match self.peek() {
                Some(token) if token.is("(") || token.is("[") => depth += 1,
                Some(token) if depth > 0 && (token.is(")") || token.is("]")) => depth -= 1,
                Some(token) if matches!(token.kind, Kind::Word | Kind::Number) || token.is("*") => {}
                Some(token) if depth > 0 && is_within_type(token) => {}
                _ if self.at == first => return Err(self.expected("a C type")),
                _ => return Err(self.expected(&format!("`{}`", ends[0]))),
            }
            self.at += 1;
        }
        let span = self.since(start);
        let words: Vec<&str> =
            self.tokens[first..self.at].iter().map(|&token| self.sources[token].text.as_str()).collect();
        self.type_names.push(words.join(" "));
        Ok(Name::new(words.join(" "), span))
    }

    fn postfix(&mut self, mut expr: Expr) -> Parsed<Expr> {
        let depth = self.depth;
        loop {
            let span = expr.span;
            let kind = if (!self.sees_ahead(1, "=") && self.eat(".")) || self.eat("->") {
                self.refuse_concatenation(&expr)?;
                ExprKind::Field(Box::new(expr), self.token(Kind::Word, "a field's name")?)
            } else if self.sees("[") && self.sees_ahead(1, "]") {
                self.at += 2;
                ExprKind::NextElement(Box::new(expr))
            } else if self.eat("(") {
                ExprKind::Indirect(Box::new(expr), self.list(")", Self::argument)?)
            } else if let Some(operator) = self.step_operator() {
                ExprKind::Update(Update::Postfix(operator), Box::new([expr, Expr::int(1, span)]))
            } else if self.eat("[") {
                let index = self.expr()?;
                self.expect("]")?;
                ExprKind::Index(Box::new([expr, index]))
            } else {
                self.depth = depth;
                return Ok(expr);
            };
            self.deepen()?;
            expr = self.finish(kind, span);
        }
    }

    /// After a `.` or a `->`.
    fn refuse_concatenation(&self, left: &Expr) -> Parsed<()> {
        let dot = self.tokens[self.at - 1];
        let is_field = |name: &Token| {
            let is_spaced = self.sources[dot].spaced && name.spaced;
            let is_value = self.c_names.contains_key(&name.text)
                || self.locals.contains(&name.text)
                || Builtin::resolve(&name.text, &[]).is_some();
            let is_operand = match left.as_variable() {
                Some(variable) => variable != "this",
                None => left.as_call().is_some() && self.sees_ahead(1, "("),
            };
            let is_text = matches!(left.kind, ExprKind::String(_)) || (is_spaced && is_value && is_operand);
            name.kind == Kind::Word && !is_text
        };
        if !self.sources[dot].is(".") || self.peek().is_none_or(is_field) {
            return Ok(());
        }
        Err(error(Span::of(dot), "`.` is C's, and does not join strings").help("write `format(\"{}{}\", a, b)`"))
    }

    fn primary(&mut self) -> Parsed<Expr> {
        let start = self.here();
        let Some(token) = self.peek() else { return Err(self.expected("an expression")) };
        let kind = match token.kind {
            Kind::String => ExprKind::String(self.string("a string")?.0),
            Kind::Number => {
                match parse_number(&self.token(Kind::Number, "a number")?.text).map_err(|why| error(start, why))? {
                    Number::Int { value, unsigned_bits } => ExprKind::Int { value, unsigned_bits },
                    Number::Float(value) => ExprKind::Float(value),
                }
            }
            Kind::Char => {
                match self.token(Kind::Char, "a character").and(token.bytes().map_err(|why| error(start, why)))?[..] {
                    [byte] => ExprKind::Int { value: (byte as std::ffi::c_char).into(), unsigned_bits: None },
                    _ => {
                        return Err(error(start, "a character literal holds exactly one byte")
                            .help("use double quotes for a string"));
                    }
                }
            }
            Kind::Variable => {
                let name = self.token(Kind::Variable, "a variable")?;
                if self.eat("(") {
                    ExprKind::Invoke(name, self.list(")", Self::argument)?)
                } else {
                    ExprKind::Variable(name.text)
                }
            }
            _ if self.eat("(") => {
                let inner = self.expr()?;
                self.expect(")")?;
                inner.kind
            }
            _ if self.eat("[") => self.array()?,
            _ if self.sees_match() => self.r#match()?,
            _ if self.sees_throw() => {
                self.at += 1;
                ExprKind::Throw(Box::new(self.throw()?))
            }
            _ if self.sees_new() => {
                self.at += 1;
                let class = self.php_name("a class")?;
                ExprKind::New(class, if self.eat("(") { self.list(")", Self::argument)? } else { Vec::new() })
            }
            _ if self.sees_closure() => {
                return Err(error(start, "a body has no closures").help("for C, write `callback(a, b) do { … }`"));
            }
            _ if self.sees_callback() => ExprKind::Callback(Box::new(self.callback()?)),
            _ if self.sees_name() => {
                let name = self.php_name("a name")?;
                match name.text.to_ascii_lowercase().as_str() {
                    "null" => ExprKind::Null,
                    "return" if self.sees(")") => ExprKind::Variable(Expr::RETURNED.into()),
                    word @ ("true" | "false") => ExprKind::Bool(word == "true"),
                    _ if self.eat("(") => self.call(name)?,
                    _ => ExprKind::Name(name.text),
                }
            }
            _ => return Err(self.expected("an expression")),
        };
        Ok(self.finish(kind, start))
    }

    fn call(&mut self, name: Name) -> Parsed<ExprKind> {
        let is_taken = self.c_names.contains_key(&name.text) || self.locals.contains(&name.text);
        if name.text.eq_ignore_ascii_case("unchecked") && !is_taken {
            let inner = self.expr()?;
            if inner.descendants().all(|part| part.as_call().is_none()) {
                return Err(error(inner.span, "`unchecked` takes a call").help("write `unchecked(f(a, b))`"));
            }
            return self.expect(")").map(|()| inner.unchecked().kind);
        }
        let call = Call::new(name, self.list(")", Self::argument)?);
        Ok(ExprKind::Call(Call { builtin: call.builtin.filter(|builtin| !(is_taken && builtin.gives_way())), ..call }))
    }

    fn argument(&mut self) -> Parsed<Expr> {
        let start = self.here();
        if !self.eat("...") {
            return self.expr();
        }
        let list = (!self.sees(")") && !self.sees(",")).then(|| self.expr()).transpose()?;
        Ok(self.finish(ExprKind::Ellipsis(list.map(Box::new)), start))
    }

    /// A C value may be named `new`.
    fn sees_new(&self) -> bool {
        let is_joint = |next: &Token| ["as", "do", "else", "if", "then"].iter().any(|word| next.is_keyword(word));
        let starts_name = |next: &Token| (next.kind == Kind::Word && !is_joint(next)) || next.is("\\") || next.is("::");
        self.peek().is_some_and(|token| token.is_keyword("new")) && self.peek_ahead(1).is_some_and(starts_name)
    }

    fn sees_closure(&self) -> bool {
        let is_keyword = |word: &Token| {
            (word.is("fn") || word.is("function"))
                && !self.c_names.contains_key(&word.text)
                && !self.locals.contains(&word.text)
        };
        let mut after =
            (1..).map_while(|distance| self.peek_ahead(distance)).skip_while(|token| !token.is(")")).skip(1);
        self.peek().is_some_and(is_keyword)
            && self.sees_ahead(1, "(")
            && after.next().is_some_and(|next| ["=>", "{", "use"].iter().any(|start| next.is(start)))
    }

    /// A let may be named `callback`, as many C parameters are.
    fn sees_callback(&self) -> bool {
        self.peek().is_some_and(|token| token.is_keyword("callback"))
            && self
                .peek_ahead(1)
                .is_some_and(|next| next.is("(") || (next.kind == Kind::Word && !next.is_keyword("if")))
    }

    fn callback(&mut self) -> Parsed<Callback> {
        self.at += 1;
        let parameters = self.eat("(").then(|| self.list(")", Self::callback_parameter)).transpose()?;
        let via = self.keyword("via").map(|_| self.expr().map(Expr::unchecked)).transpose()?;
        let start = self.here();
        if self.keyword("do").is_some() {
            let known = self.locals.len();
            self.locals.extend(parameters.iter().flatten().map(|name: &Name| name.text.clone()));
            let value = Expr { kind: ExprKind::Do(self.block()?), span: start };
            self.locals.truncate(known);
            return Ok(Callback { parameters, via, value, then: None, fallback: self.fallback()? });
        }
        if self.sees("{") {
            return Err(error(start, "a callback's body needs `do`").help("write `callback(a, b) do { … }`"));
        }
        if self.keyword("as").is_none() && parameters.is_some() {
            return Err(self
                .expected("`as` or `do`")
                .help("write `callback(a, b) as intval($fn(to_int(a), to_int(b)))`"));
        }
        let value = self.expr()?;
        let then = self.keyword("then").map(|_| {
            let name = self.token(Kind::Variable, "a `$name` for the callable's result")?;
            self.expect("=>")?;
            Ok((name, self.expr()?))
        });
        let then = then.transpose()?;
        Ok(Callback { parameters, via, value, then, fallback: self.fallback()? })
    }

    fn callback_parameter(&mut self) -> Parsed<Name> {
        let name = self.token(Kind::Word, "a parameter's name")?;
        let word = &self.sources[name.span.first];
        let is_type = word.is_type_keyword() || self.is_type(word);
        if self.sees("*") || (self.sees_kind(Kind::Word) && is_type) {
            return Err(error(name.span, "a callback's parameters have the types that C gives them")
                .help("write only their names, as in `callback(a, b)`"));
        }
        Ok(name)
    }

    fn fallback(&mut self) -> Parsed<Option<Expr>> {
        self.keyword("else").map(|_| self.expr().map(Expr::unchecked)).transpose()
    }
}

/// Whether a symbol can stand in a type's brackets: among its parameters, or in its length.
pub(super) fn is_within_type(token: &Token) -> bool {
    [",", "...", "+", "-", "/", "<<", ">>"].iter().any(|symbol| token.is(symbol))
}
