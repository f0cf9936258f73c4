//! An ordered body.

use super::parser::{Parsed, Parser};
use crate::base::{Diagnostic, Kind, Span, error};
use crate::syntax::tree::{Block, Expr, ExprKind, Instruction, InstructionKind, Name};

const UNORDERED: &str = "or leave out `do`, for a body with one call whose statements run in a fixed order";

impl Parser<'_> {
    pub(super) fn block(&mut self) -> Parsed<Block> {
        self.expect("{")?;
        let (mut instructions, known) = (Vec::new(), self.locals.len());
        while !self.sees("}") {
            if self.peek().is_none() {
                return Err(self.expected("`}`"));
            }
            let start = self.at;
            match self.nested(Self::instructions) {
                Ok(more) => instructions.extend(more),
                Err(failure) => self.skip_instruction(failure, start),
            }
        }
        self.locals.truncate(known);
        self.at += 1;
        Ok(Block { instructions, end: Span::of(self.tokens[self.at - 1]) })
    }

    /// Unlike an unordered statement, it can have `;` in parentheses, and go on after a `}`.
    fn skip_instruction(&mut self, failure: Diagnostic, start: usize) {
        self.errors.push(failure);
        let (failed_at, mut braces, mut parentheses) = (self.at, 0_usize, 0_isize);
        self.at = start;
        while let Some(token) = self.peek().filter(|token| braces > 0 || !token.is("}")) {
            self.at += 1;
            braces = braces + usize::from(token.is("{")) - usize::from(token.is("}"));
            parentheses += isize::from(token.is("(")) - isize::from(token.is(")"));
            let goes_on =
                self.sees("else") || (token.is("}") && [";", ",", "while"].iter().any(|next| self.sees(next)));
            if braces == 0 && parentheses <= 0 && self.at >= failed_at && (token.is(";") || token.is("}")) && !goes_on {
                break;
            }
        }
    }

    /// The body of an `if`, a loop or a `defer`.
    fn inner_block(&mut self) -> Parsed<Block> {
        if self.sees("{") {
            return self.block();
        }
        let instructions = self.nested(Self::instructions)?;
        if let [Instruction { kind: InstructionKind::Defer { is_undo, .. }, span }] = &instructions[..] {
            let (keyword, fate) = if *is_undo { ("undo", "never run") } else { ("defer", "run at once") };
            let alone = error(*span, format!("this `{keyword}` is all of its block, so it would {fate}"));
            self.errors.push(alone.help(format!("to clean up only sometimes, write `{keyword} if (condition) …;`")));
        }
        Ok(Block { instructions, end: Span::of(self.tokens[self.at - 1]) })
    }

    /// A C function may have the name of a keyword that C lacks.
    fn contextual(&mut self, keyword: &str) -> bool {
        let is_c = self.peek().is_some_and(|word| self.c_names.contains_key(&word.text) && self.sees_ahead(1, "("));
        let is_local = self.peek().is_some_and(|word| self.locals.contains(&word.text));
        !is_c && !is_local && self.keyword(keyword).is_some()
    }

    /// One statement. A declaration of several names gives one for each.
    fn instructions(&mut self) -> Parsed<Vec<Instruction>> {
        let span = self.here();
        self.refuse_foreign_statement()?;
        let kind = if self.sees("{") {
            InstructionKind::Block(self.block()?)
        } else if self.keyword("if").is_some() {
            let (condition, then) = (self.parenthesized()?, self.inner_block()?);
            InstructionKind::If {
                condition,
                then,
                otherwise: self.keyword("else").map(|_| self.inner_block()).transpose()?,
            }
        } else if self.keyword("while").is_some() {
            InstructionKind::Loop {
                condition: Some(self.parenthesized()?),
                next: Vec::new(),
                body: self.inner_block()?,
            }
        } else if self.keyword("for").is_some() {
            self.r#for(span)?
        } else if self.contextual("foreach") {
            self.foreach()?
        } else if self.contextual("defer") {
            InstructionKind::Defer { cleanup: self.inner_block()?.unchecked(), is_undo: false }
        } else if self.contextual("undo") {
            InstructionKind::Defer { cleanup: self.inner_block()?.unchecked(), is_undo: true }
        } else {
            let instructions = self.simple_instructions()?;
            return self.end_instruction().map(|()| instructions);
        };
        Ok(vec![Instruction { kind, span }])
    }

    fn simple_instructions(&mut self) -> Parsed<Vec<Instruction>> {
        let span = self.here();
        let kind = if self.keyword("break").is_some() {
            InstructionKind::Break
        } else if self.keyword("continue").is_some() {
            InstructionKind::Continue
        } else if self.keyword("return").is_some() {
            InstructionKind::Return((!self.sees(";")).then(|| self.expr()).transpose()?)
        } else if self.contextual("yield") {
            let (key, value) = if self.sees(";") { (None, Expr { kind: ExprKind::Null, span }) } else { self.keyed()? };
            InstructionKind::Yield { key, value }
        } else {
            return self.first_part();
        };
        Ok(vec![Instruction { kind, span }])
    }

    /// What can begin a `for`: declarations, expressions or nothing.
    fn first_part(&mut self) -> Parsed<Vec<Instruction>> {
        let span = self.here();
        let kinds = if self.sees(";") {
            Vec::new()
        } else if self.contextual("let") {
            let name = self.token(Kind::Word, "a C name").map_err(|failure| match self.sees_kind(Kind::Variable) {
                true => failure.help("`let` is for C values. A PHP variable is just assigned: `$x = …;`"),
                false => failure,
            })?;
            self.expect("=")?;
            let value = self.expr()?;
            self.locals.push(name.text.clone());
            vec![InstructionKind::Let(name, value)]
        } else if !self.sees_throw() && self.sees_declaration() {
            let specifiers = self.specifiers()?;
            self.separated(|parser| {
                let declarator = parser.declarator(&specifiers)?;
                Ok(InstructionKind::Declare(declarator, parser.eat("=").then(|| parser.initializer()).transpose()?))
            })?
        } else {
            self.separated(|parser| parser.expr().map(InstructionKind::Evaluate))?
        };
        Ok(kinds.into_iter().map(|kind| Instruction { kind, span }).collect())
    }

    pub(super) fn separated<T>(&mut self, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn end_instruction(&mut self) -> Parsed<()> {
        let unordered = |what: &str, help: &str| {
            Err(error(self.here(), format!("{what} belongs in a body without `do`"))
                .help(format!("{help}; {UNORDERED}")))
        };
        match self.peek() {
            Some(next) if next.is_keyword("as") => unordered("`as`", "write `let x = f(…); return to_string(x);`"),
            Some(next) if next.is_keyword("if") && self.follows_throw() => {
                unordered("`throw … if`", "write `if (condition) throw …;`")
            }
            _ if self.eat(";") => Ok(()),
            Some(next) if next.is("{") && self.sources[self.tokens[self.at - 1]].is(")") => {
                Err(error(self.here(), "a call cannot begin a block, even if it is a macro that stands for a loop")
                    .help("write out the macro's `for` or `while`; after a plain call, add `;`"))
            }
            Some(next) if matches!(next.kind, Kind::Word | Kind::Variable) || next.is("}") => {
                Err(error(Span::of(self.tokens[self.at - 1]), "expected `;` after this"))
            }
            _ => Err(self.expected("`;`")),
        }
    }

    fn follows_throw(&self) -> bool {
        let statement = self.tokens[..self.at].iter().rev().map(|&token| &self.sources[token]);
        statement.take_while(|token| !token.is(";") && !token.is("{")).any(|token| token.is_keyword("throw"))
    }

    /// What a body without `do` has, or C or PHP, and an ordered body has not.
    fn refuse_foreign_statement(&self) -> Parsed<()> {
        let (Some(word), Some(next)) = (self.peek().filter(|token| token.kind == Kind::Word), self.peek_ahead(1))
        else {
            return Ok(());
        };
        let has_operand = matches!(next.kind, Kind::Word | Kind::Variable) || (next.is("*") && !self.is_type(word));
        let unordered = match word.text.to_ascii_lowercase().as_str() {
            "pre_assert" => Some("write `if (!(condition)) throw ValueError(\"…\");`"),
            "post_assert" => Some("write `if (!(condition)) throw UnexpectedValueException(\"…\");`"),
            "set" if next.kind == Kind::Variable => Some("assign it without `set`: `$x = …;`"),
            "temp" if has_operand && !self.is_type(word) => Some("write `let`"),
            "free" if has_operand => Some("write `defer free(p);`"),
            _ => None,
        };
        if let Some(help) = unordered {
            let message = format!("`{}` belongs in a body without `do`", word.text);
            return Err(error(self.here(), message).help(format!("{help}; {UNORDERED}")));
        }
        let is_own_name = |name: &String| self.locals.contains(name) || self.c_names.contains_key(name);
        let instead = match (word.text.as_str(), next.kind) {
            ("break" | "continue", Kind::Number) => Some("set a flag, and test it in the outer loop"),
            ("yield", _) if next.is("from") && !is_own_name(&next.text) => {
                Some("write `foreach ($array as $key => $value) yield $key => $value;`")
            }
            _ => None,
        };
        if let Some(help) = instead {
            let span = self.here().to(Span::of(self.tokens[self.at + 1]));
            return Err(error(span, format!("a body has no `{} {}`", word.text, next.text)).help(help));
        }
        let help = match word.text.as_str() {
            "echo" | "print" if !is_own_name(&word.text) && !next.is("(") => "return the text, and let PHP print it",
            "switch" => "use `if` and `else if`, or `match` for a value",
            "do" => "write `while (true) { …; if (!(condition)) break; }`",
            "goto" => "`defer` and `undo` clean up, however a block ends",
            "elseif" => "write `else if`",
            "try" if next.is("{") => "`defer` and `undo` clean up, however a block ends",
            _ => return Ok(()),
        };
        Err(error(self.here(), format!("a body has no `{}`", word.text)).help(help))
    }

    fn r#for(&mut self, span: Span) -> Parsed<InstructionKind> {
        self.expect("(")?;
        let mut instructions = self.first_part()?;
        self.expect(";")?;
        let condition = (!self.sees(";")).then(|| self.expr()).transpose()?;
        self.expect(";")?;
        let (next, body) = (self.list(")", Self::expr)?, self.inner_block()?);
        let end = body.end;
        instructions.push(Instruction { kind: InstructionKind::Loop { condition, next, body }, span });
        Ok(InstructionKind::Block(Block { instructions, end }))
    }

    fn foreach(&mut self) -> Parsed<InstructionKind> {
        self.expect("(")?;
        let array = self.expr()?;
        self.expect("as")?;
        let first = self.loop_variable()?;
        let (key, value) = if self.eat("=>") { (Some(first), self.loop_variable()?) } else { (None, first) };
        self.expect(")")?;
        Ok(InstructionKind::Foreach { array, key, value, body: self.inner_block()? })
    }

    fn loop_variable(&mut self) -> Parsed<Name> {
        if self.sees("&") {
            return Err(error(self.here(), "`foreach` gives no references")
                .help("assign the element by its key: `$array[$key] = …;`"));
        }
        self.variable("a `$variable`")
    }
}
