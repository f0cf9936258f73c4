//! PHP's own ways to write a value: `[…]` and `format`.

use super::want::Want;
use crate::base::{Span, error};
use crate::ir::*;
use crate::items::Checked;
use crate::lower::fold::cast;
use crate::lower::lowering::Lowering;
use crate::syntax::{self, ExprKind as Syntax};

type Entry = (Option<syntax::Expr>, syntax::Expr);

/// The key of an entry, if it is a string that PHP would not take for a number.
fn fixed_key((key, _): &Entry) -> Option<&str> {
    let Syntax::String(bytes) = &key.as_ref()?.kind else { return None };
    str::from_utf8(bytes).ok().filter(|key| key.parse::<i64>().is_err())
}

/// Whether it looks written for Rust's `format!` or C's `printf`.
fn has_specifier(text: &[u8]) -> bool {
    text.windows(2)
        .any(|pair| b"{%".contains(&pair[0]) && (pair[1].is_ascii_alphanumeric() || b":.-".contains(&pair[1])))
}

impl Lowering<'_, '_> {
    pub fn array_literal(&mut self, entries: &[Entry], span: Span, want: &Want) -> Checked<Step> {
        want.check_fit(&PhpType::Array, "`[…]`", span)?;
        let keys: Vec<_> = entries.iter().filter_map(fixed_key).collect();
        if let Some(again) = (0..entries.len()).find(|&at| {
            fixed_key(&entries[at])
                .is_some_and(|key| entries[..at].iter().any(|earlier| fixed_key(earlier) == Some(key)))
        }) {
            let span = entries[again].0.as_ref().map_or(span, |key| key.span);
            return Err(error(span, format!("the key {} is given twice", self.text(span)))
                .help("remove one of them")
                .into());
        }
        let mut steps = Vec::new();
        if entries.is_empty() {
            steps.push(want.write(Output::Constant(Literal::EmptyArray)));
        } else if keys.len() == entries.len() {
            let fields: Vec<_> = keys.into_iter().map(|key| (key.to_owned(), self.ir.out())).collect();
            steps.push(want.write(Output::Fields(fields.clone())));
            for ((_, out), (_, value)) in fields.into_iter().zip(entries) {
                steps.push(self.output(value, &Want::anything(out))?);
            }
        } else if entries.iter().all(|(key, _)| key.is_none()) {
            steps.push(want.write(Output::List(Expr::int(entries.len() as i128))));
            for (_, value) in entries {
                let element = self.ir.out();
                steps.extend([Step::Append { list: want.out, element }, self.output(value, &Want::anything(element))?]);
            }
        } else {
            steps.push(want.write(Output::Constant(Literal::EmptyArray)));
            for (key, value) in entries {
                let mut values = Values::default();
                self.add_key(&mut values, key.as_ref())?;
                self.add_value(&mut values, value, Want::anything)?;
                steps.push(Step::Insert(want.out, values));
            }
        }
        Ok(Step::Block(steps))
    }

    /// `None` is the key that comes next.
    pub fn add_key(&mut self, values: &mut Values, key: Option<&syntax::Expr>) -> Checked<()> {
        let Some(key) = key else {
            let out = self.ir.next_value(values);
            values.steps.push(Step::Write(out, Output::NextKey));
            return Ok(());
        };
        self.add_value(values, key, Want::key)
    }

    pub fn format(&mut self, pattern: &syntax::Expr, parts: &[syntax::Expr], want: &Want) -> Checked<Vec<Step>> {
        let Syntax::String(bytes) = &pattern.kind else {
            return Err(error(pattern.span, "`format` takes a string in quotes first")
                .help("write `format(\"{} and {}\", a, b)`")
                .into());
        };
        let mut texts = vec![Vec::new()];
        let mut rest = &bytes[..];
        while let [byte, after @ ..] = rest {
            rest = rest.strip_prefix(b"{}").inspect(|_| texts.push(Vec::new())).unwrap_or_else(|| {
                texts.last_mut().into_iter().for_each(|text| text.push(*byte));
                after
            });
        }
        if texts.len() != parts.len() + 1 {
            let message =
                format!("this has {} `{{}}`, but `format` is given {} for them", texts.len() - 1, parts.len());
            let help = match texts.iter().any(|text| has_specifier(text)) {
                true => "there are no specifiers such as `{:x}` or `%d`: write `{}`, or use C's `snprintf`",
                false => "give one value for each `{}`",
            };
            return Err(error(pattern.span, message).help(help).into());
        }
        let mut values = Values::default();
        for (text, part) in texts.into_iter().zip(parts.iter().map(Some).chain([None])) {
            if !text.is_empty() {
                let out = self.ir.next_value(&mut values);
                values.steps.push(Step::Write(out, Output::Constant(Literal::String(text))));
            }
            if let Some(part) = part {
                let want =
                    Want::typed(self.ir.next_value(&mut values), Hint::or_null(PhpType::String), "a part of `format`");
                values.steps.push(self.part_of_format(part, &want)?);
            }
        }
        Ok(vec![want.write(Output::Joined(values))])
    }

    /// An int stays one, and gets its digits as the string is made.
    fn part_of_format(&mut self, part: &syntax::Expr, want: &Want) -> Checked<Step> {
        if self.is_php(part) {
            let (mut steps, variable) = self.php_value(part)?;
            let own = &self.ir.body.variables[variable];
            if !matches!(own.hint.ty, PhpType::Bool | PhpType::Int | PhpType::Float | PhpType::String | PhpType::Mixed)
            {
                return Err(error(
                    part.span,
                    format!("`format` takes numbers and strings, not {}", self.describe(variable)),
                )
                .into());
            }
            let check = (!own.has_type(&PhpType::Int)).then(|| want.hint.clone());
            steps.push(want.write(Output::Variable { variable, check, moves: false }));
            return Ok(Step::Block(steps));
        }
        if !part.branches().is_empty() || matches!(part.kind, Syntax::String(_)) {
            return self.output(part, want);
        }
        let value = self.subject(part)?;
        match &value.ty {
            ty if types::fits_php_int(ty) => Ok(want.write(Output::Int(value))),
            ty if ty.is_integral() => Ok(want.write(Output::Decimal(value))),
            ty if ty.is_floating() => Ok(want.write(Output::Decimal(cast(value, &types::double())))),
            _ => self.implicit_output(value, part.span, want),
        }
    }
}
