//! PHP signatures, and the constant expressions of their defaults.

use super::parser::{Parsed, Parser};
use crate::base::{Diagnostic, Kind, Token, error};
use crate::syntax::habits;
use crate::syntax::item::{Atom, ConstantExpr, Parameter, Signature};
use crate::syntax::tree::{Declarator, Hint, Name};

pub(super) const MODIFIERS: [&str; 4] = ["static", "pure", "persistent", "optional"];

impl Parser<'_> {
    pub(super) fn signature(&mut self) -> Parsed<Signature> {
        self.signature_with(|parser| parser.parameter().map(Some))
    }

    /// What follows `private`. Its parameters are PHP's where they have a `$`, and otherwise C's.
    pub(super) fn private_signature(&mut self) -> Parsed<(Signature, Vec<(usize, Declarator)>)> {
        let (mut c_parameters, mut count) = (Vec::new(), 0);
        let signature = self.signature_with(|parser| {
            count += 1;
            let mut tokens = (0..).map_while(|distance| parser.peek_ahead(distance));
            let end =
                tokens.find(|token| token.kind == Kind::Variable || [",", "(", ")"].iter().any(|end| token.is(end)));
            if end.is_some_and(|end| end.kind == Kind::Variable) {
                return parser.parameter().map(Some);
            }
            let specifiers = parser.specifiers()?;
            c_parameters.push((count - 1, parser.declarator(&specifiers)?));
            Ok(None)
        })?;
        if self.sees("*")
            || self
                .peek()
                .is_some_and(|next| next.is_type_keyword() || self.sees_ahead(1, "*") && next.kind == Kind::Word)
        {
            return Err(error(
                signature.result.span.to(self.here()),
                "a private function's result type is PHP's, not C's",
            )
            .help("write a type such as `string`; to give back a pointer, store it through a C parameter"));
        }
        Ok((signature, c_parameters))
    }

    fn signature_with(&mut self, parameter: impl FnMut(&mut Self) -> Parsed<Option<Parameter>>) -> Parsed<Signature> {
        let docs = self.docs();
        let [mut r#static, mut pure, mut persistent, mut optional] = [None; 4];
        for _ in MODIFIERS {
            for (found, word) in [&mut r#static, &mut pure, &mut persistent, &mut optional].into_iter().zip(MODIFIERS) {
                *found = found.or_else(|| self.keyword(word));
            }
        }
        self.skip_modifiers_of_php(&[]);
        self.expect("function").map_err(|failure| failure.help("a signature reads `function name(int $n): int`"))?;
        let by_reference = self.eat("&");
        let name = self.php_name("the function's name")?;
        self.expect("(")?;
        let parameters = self.list(")", parameter)?.into_iter().flatten().collect();
        let is_constructor = ["__construct", "__clone"].iter().any(|own| name.text.eq_ignore_ascii_case(own));
        let result = if self.eat(":") {
            self.hint()?
        } else if is_constructor {
            Hint::of(Name::new("void", name.span))
        } else {
            let help = if self.sees("->") {
                "write `: int`, as in PHP"
            } else {
                "every function declares one, if only `: void`"
            };
            return Err(self.expected("`:` and the return type").help(help));
        };
        Ok(Signature { docs, pure, persistent, optional, r#static, by_reference, name, parameters, result })
    }

    fn parameter(&mut self) -> Parsed<Parameter> {
        if self.sees_kind(Kind::Variable) || self.sees("&") || self.sees("...") {
            return Err(self.expected("the argument's type").help("every argument declares one, if only `mixed`"));
        }
        let is_promoted = |first: &Token| first.is("private") || habits::modifier(first).is_some();
        if self.peek().is_some_and(is_promoted)
            && self.peek_ahead(1).is_some_and(|ty| ty.kind == Kind::Word || ty.is("?"))
        {
            return Err(error(self.here(), "an argument cannot be promoted to a property")
                .help("declare a slot in the class, as in `private int $size;`, and assign it in the constructor"));
        }
        let ty = self.hint()?;
        let by_reference = self.eat("&");
        let variadic = self.eat("...");
        let name = self.variable("a `$variable`")?;
        if name.text.starts_with(|first: char| first.is_ascii_digit()) {
            return Err(error(name.span, "an argument's name cannot start with a digit").help("rename it"));
        }
        let default = self.eat("=").then(|| self.constant_expr()).transpose()?;
        Ok(Parameter { name, ty, by_reference, variadic, default })
    }

    pub(super) fn hint(&mut self) -> Parsed<Hint> {
        let start = self.here();
        let (mut nullable, mut or_false, mut name, mut others) = (self.eat("?"), false, None, Vec::new());
        loop {
            let part = self.php_name("a PHP type")?;
            match part.text.to_ascii_lowercase().as_str() {
                "null" => nullable = true,
                "false" => or_false = true,
                _ if name.is_none() => name = Some(part),
                _ => others.push(part),
            }
            if !self.eat("|") {
                let span = self.since(start);
                let name = name.ok_or_else(|| {
                    error(span, "`null` and `false` are not types by themselves").help("use `void` or `bool`")
                })?;
                return Ok(Hint { name, others, nullable, or_false, span });
            }
        }
    }

    /// Everything up to a `,`, `)` or `;` outside brackets.
    pub(super) fn constant_expr(&mut self) -> Parsed<ConstantExpr> {
        let (start, mut atoms, mut depth) = (self.here(), Vec::new(), 0_usize);
        while let Some(token) = self.peek() {
            let closes = token.is(")") || token.is("]");
            if [";", "{", "}", "=>"].iter().any(|end| token.is(end)) || (depth == 0 && (closes || token.is(","))) {
                break;
            }
            if matches!(token.kind, Kind::Variable | Kind::Invalid) || token.is("#") {
                let failure = self.expected("a constant expression");
                let help =
                    (token.kind == Kind::Variable).then_some("use a literal, or a constant of C or of this block");
                return Err(help.into_iter().fold(failure, Diagnostic::help));
            }
            depth = depth + usize::from(token.is("(") || token.is("[")) - usize::from(closes);
            if self.sees_name() {
                atoms.push(Atom::Name(self.php_name("a name")?));
            } else {
                atoms.push(Atom::Text(token.text.clone()));
                self.at += 1;
            }
        }
        match (atoms.is_empty(), depth) {
            (true, _) => Err(self.expected("a constant expression")),
            (_, 1..) => Err(self.expected("`)`")),
            _ => Ok(ConstantExpr { atoms, span: self.since(start) }),
        }
    }
}
