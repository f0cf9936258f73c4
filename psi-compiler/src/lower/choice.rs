//! `?:`, `??` and `match`, and the `==` that the last is made of.

use psi_clang::Type;

use super::convert::Want;
use super::fold::{self, cast};
use super::lowering::Lowering;
use super::names::Scope;
use crate::base::{Span, error};
use crate::ir::types::{compatible, decayed, floating};
use crate::ir::*;
use crate::items::{Checked, Slot};
use crate::syntax::{self, BinaryOp, Builtin, Comparison, ExprKind as Syntax, Name, ToPhp, TypeTest};

impl Lowering<'_, '_> {
    pub fn conditional(
        &mut self,
        [condition, then, otherwise]: &[syntax::Expr; 3],
        slot: &Slot,
        span: Span,
    ) -> Checked<Expr> {
        let condition = self.condition(condition)?;
        let [then, otherwise] = self.branches([then, otherwise], slot)?;
        self.either(condition, [then, otherwise], slot, span)
    }

    pub fn either(&mut self, condition: Expr, [then, otherwise]: [Expr; 2], slot: &Slot, span: Span) -> Checked<Expr> {
        let ty = match (&then.ty, &otherwise.ty) {
            (left, right) if left.is_void() || right.is_void() => types::void(),
            (left, right) if left.is_number() && types::identity(left) == types::identity(right) && !left.is_byte() => {
                Type { enum_key: left.enum_key.clone().filter(|_| left.enum_key == right.enum_key), ..left.clone() }
            }
            (left, _) if slot.ty.is_some() => left.clone(),
            (left, right) if left.is_integral() && right.is_integral() => types::exact(),
            (left, right) if left.is_number() && right.is_number() => floating(left, right),
            (left, right) => {
                let [left, right] = [left, right].map(decayed);
                if then.constant() == Some(0) && right.is_pointer() {
                    right
                } else if types::identity(&left) == types::identity(&right)
                    || (left.is_pointer() && (otherwise.constant() == Some(0) || compatible(&right, &left)))
                {
                    left
                } else {
                    return Err(error(span, format!("the two sides of `?:` have the types `{left}` and `{right}`"))
                        .help("cast one of them")
                        .into());
                }
            }
        };
        let parts = [condition, cast(then, &ty), cast(otherwise, &ty)];
        Ok(Expr::new(ty, ExprKind::Conditional(Box::new(parts))))
    }

    /// One that throws takes the type of the other.
    fn branches(&mut self, written: [&syntax::Expr; 2], slot: &Slot) -> Checked<[Expr; 2]> {
        let is_throw = |branch: &syntax::Expr| matches!(branch.kind, Syntax::Throw(_));
        let slot_after = |other: &Expr, branch| if is_throw(branch) { Slot::of(&other.ty) } else { slot.clone() };
        if is_throw(written[0]) {
            let otherwise = self.value(written[1], slot)?;
            return Ok([self.value(written[0], &slot_after(&otherwise, written[0]))?, otherwise]);
        }
        let then = self.value(written[0], slot)?;
        let otherwise = self.value(written[1], &slot_after(&then, written[1]))?;
        Ok([then, otherwise])
    }

    /// `a ?? b` as a C value.
    pub fn coalesce(&mut self, [first, otherwise]: &[syntax::Expr; 2], slot: &Slot, span: Span) -> Checked<Expr> {
        let (steps, value) = self.with_first(first, |this, first, is_missing| {
            let adapts = this.as_variable(first)?.is_some_and(|variable| this.ir.body.variables[variable].adapts());
            if !adapts || slot.ty.is_some() || matches!(otherwise.kind, Syntax::Throw(_)) {
                let both = this.branches([otherwise, first], slot)?;
                return this.either(is_missing, both, slot, span);
            }
            let otherwise = this.operand(otherwise)?;
            let ty = if otherwise.ty.integer().is_some() { types::int64() } else { decayed(&otherwise.ty) };
            let first = this.value(first, &Slot::of(&ty))?;
            this.either(is_missing, [otherwise, first], slot, span)
        })?;
        Ok(value.after(steps))
    }

    /// Evaluates the left side of `??` once. `lower` gets a name for it, and whether it is null or NULL.
    pub fn with_first<T>(
        &mut self,
        first: &syntax::Expr,
        lower: impl FnOnce(&mut Self, &syntax::Expr, Expr) -> Checked<T>,
    ) -> Checked<(Vec<Step>, T)> {
        if self.is_php(first) {
            let (steps, variable) = self.quiet_php_value(first)?;
            let is_null = Expr::read(variable, Read::Is(TypeTest::Null));
            return Ok((steps, self.naming_variable(variable, first, |this, first| lower(this, first, is_null))?));
        }
        let mut steps = Vec::new();
        let pointer = self.subject(first)?;
        if !pointer.ty.is_pointer() {
            return Err(error(first.span, format!("`??` tests a PHP value or a pointer, not `{}`", pointer.ty)).into());
        }
        let pointer = self.ir.define(pointer.or_null(), &mut steps);
        let is_null = cast(pointer.clone(), &types::boolean()).negated();
        Ok((steps, self.naming(pointer, first.span, |this, first| lower(this, first, is_null))?))
    }

    /// Lowers a part in which the text at `span` is a name for this value.
    pub fn naming<T>(&mut self, value: Expr, span: Span, lower: impl FnOnce(&mut Self, &syntax::Expr) -> T) -> T {
        self.nested(|this| {
            let name = this.named(value, span);
            lower(this, &name)
        })
    }

    /// A name for this value, until the enclosing part ends.
    pub fn named(&mut self, value: Expr, span: Span) -> syntax::Expr {
        let name = Name::new(format!("({})", self.names.scopes.len()), span);
        self.names.scopes.push(Scope::Values(vec![(name.text.clone(), Some(value))]));
        name.to_expr()
    }

    /// Finds which arm of a `match` applies. `lower` gets the arms as a choice by `?:`.
    pub fn with_arms<T>(
        &mut self,
        choice: &syntax::Match,
        span: Span,
        lower: impl FnOnce(&mut Self, &syntax::Expr) -> Checked<T>,
    ) -> Checked<(Vec<Step>, T)> {
        let arms: Vec<_> = choice.arms.iter().map(|(_, value)| value).chain(&choice.default).collect();
        if arms.is_empty() {
            return Err(error(span, "this `match` has no arms")
                .help("write `match (value) { A => …, default => … }`")
                .into());
        }
        let has_strings = choice.arms.iter().flat_map(|(cases, _)| cases).any(|case| self.is_string_constant(case));
        let subject = match has_strings && !self.is_php(&choice.subject) {
            true => {
                syntax::Expr::builtin(Builtin::ToPhp(ToPhp::String), vec![choice.subject.clone()], choice.subject.span)
            }
            false => choice.subject.clone(),
        };
        let (mut steps, position) = if self.is_php(&subject) {
            self.with_variable(&subject, |this, subject| this.position_of_arm(choice, subject))?
        } else {
            let (mut steps, value) = (Vec::new(), self.subject(&subject)?);
            let value = self.ir.define(value, &mut steps);
            (steps, self.naming(value, subject.span, |this, subject| this.position_of_arm(choice, subject))?)
        };
        let position = self.ir.define(position, &mut steps);
        Ok((steps, self.naming(position, span, |this, position| lower(this, &by_position(position, 0, &arms)))?))
    }

    fn position_of_arm(&mut self, choice: &syntax::Match, subject: &syntax::Expr) -> Checked<Expr> {
        let mut conditions = Vec::new();
        for (cases, _) in &choice.arms {
            let tests = cases.iter().map(|case| self.equality(BinaryOp::EQUAL, [subject, case], case.span));
            conditions.extend(tests.collect::<Checked<Vec<_>>>()?.into_iter().reduce(fold::or));
        }
        let mut steps = Vec::new();
        let position = self.ir.define(Expr::new(types::size(), ExprKind::First(conditions)), &mut steps);
        if choice.default.is_none() {
            let is_unmatched =
                fold::exact(BinaryOp::EQUAL, position.clone(), Expr::int(choice.arms.len() as i128), subject.span)?;
            steps.push(Step::only_if(is_unmatched, vec![self.unhandled(subject)?]));
        }
        Ok(position.after(steps))
    }

    fn unhandled(&mut self, subject: &syntax::Expr) -> Checked<Step> {
        let is_printable = match self.as_variable(subject)? {
            Some(variable) => {
                matches!(self.ir.body.variables[variable].hint.ty, PhpType::Int | PhpType::Float | PhpType::String)
            }
            None => self.operand(subject)?.ty.is_number(),
        };
        let text = |text: &str| syntax::Expr { kind: Syntax::String(text.into()), span: subject.span };
        let shown = if is_printable { subject.clone() } else { text(&format!("of {}", self.text(subject.span))) };
        let message = syntax::Expr::builtin(
            Builtin::ToPhp(ToPhp::Format),
            vec![text("Unhandled match case {}"), shown],
            subject.span,
        );
        let mut values = Values::default();
        self.add_value(&mut values, &message, Want::anything)?;
        self.ir.next_value(&mut values);
        Ok(Step::Throw(Throw::Values { class: "UnhandledMatchError".into(), properties: Vec::new(), values }))
    }

    /// `==` and `!=`, which ask about a PHP value where that is what a PHP programmer would mean.
    pub fn equality(&mut self, operator: BinaryOp, [left, right]: [&syntax::Expr; 2], span: Span) -> Checked<Expr> {
        let (left_steps, (right_steps, test)) = self.with_variable(left, |this, left| {
            this.with_variable(right, |this, right| {
                for (value, other) in [(left, right), (right, left)] {
                    if let Some(test) = this.php_equality(value, other)? {
                        return Ok(if operator == BinaryOp::EQUAL { test } else { test.negated() });
                    }
                }
                if let Some(literal) =
                    [left, right].into_iter().find(|side| this.is_ordered() && matches!(side.kind, Syntax::String(_)))
                {
                    let help = "for the text, write `to_string(p) == \"…\"`, or use `strcmp`";
                    return Err(error(literal.span, format!("`{operator}` would compare this string's address"))
                        .help(help)
                        .into());
                }
                let numbers = this.on_c_values(operator, [left, right], span)?;
                this.unless_both_are_strings(
                    operator,
                    [left, right],
                    this.apart_from_null(operator, [left, right], numbers),
                )
            })
        })?;
        let mut steps: Vec<_> = left_steps.into_iter().chain(right_steps).collect();
        if let [.., Step::Slot(_, SlotUse::Read { is_brief, .. })] = &mut steps[..] {
            *is_brief |= [left, right].iter().any(|side| matches!(side.kind, Syntax::Null));
        }
        Ok(test.after(steps))
    }

    /// Two values of unknown types are compared as `numbers` only if they are not both strings.
    fn unless_both_are_strings(
        &mut self,
        operator: BinaryOp,
        sides: [&syntax::Expr; 2],
        numbers: Expr,
    ) -> Checked<Expr> {
        let adapts = |variable: &VariableId| self.is_ordered() && self.ir.body.variables[*variable].adapts();
        let find = |side: &syntax::Expr| self.find_variable(side.as_variable()?, side.span).ok().filter(adapts);
        let [Some(left), Some(right)] = sides.map(find) else { return Ok(numbers) };
        let [one, other] = [left, right].map(|side| Expr::read(side, Read::Is(TypeTest::String)));
        let are_strings = fold::and(one, other);
        let same = Expr::read(left, Read::IsSameString(right));
        let strings = if operator == BinaryOp::EQUAL { same } else { same.negated() };
        self.either(are_strings, [strings, numbers], &Slot::of(&types::boolean()), sides[0].span)
    }

    /// A literal, or a macro or a constant that stands for one.
    fn is_string_constant(&self, expr: &syntax::Expr) -> bool {
        let Some(name) = expr.as_name() else { return matches!(expr.kind, Syntax::String(_)) };
        let constant = self.items.facts.values.get(name).and_then(|value| value.constant.as_ref());
        !self.is_own_name(name)
            && (matches!(constant, Some(CConstant::String(_)))
                || matches!(self.items.php_constant(name), Some(Literal::String(_))))
    }

    fn php_equality(&mut self, value: &syntax::Expr, other: &syntax::Expr) -> Checked<Option<Expr>> {
        if matches!(other.kind, Syntax::Null) {
            return Ok(self.as_variable(value)?.map(|variable| Expr::read(variable, Read::Is(TypeTest::Null))));
        }
        let type_of = |this: &Self, expr: &syntax::Expr| {
            let variable = this.find_variable(expr.as_variable()?, expr.span).ok()?;
            Some(this.ir.body.variables[variable].hint.ty.clone())
        };
        let is_string = self.is_string_constant(other) || type_of(self, other) == Some(PhpType::String);
        Ok(match (type_of(self, value), &other.kind) {
            (Some(PhpType::String | PhpType::Mixed), _) if is_string => {
                let variable = self.variable("==", value)?;
                let (steps, other) = self.php_value(other)?;
                Some(Expr::read(variable, Read::IsSameString(other)).after(steps))
            }
            (Some(PhpType::String | PhpType::Mixed), Syntax::Bool(wanted)) if self.is_ordered() => {
                let truth = Expr::read(self.variable("==", value)?, Read::Truth);
                Some(if *wanted { truth } else { truth.negated() })
            }
            _ => None,
        })
    }
}

/// Halves the `arms`, of which the first has the position `first`, so that many do not nest deeply.
fn by_position(position: &syntax::Expr, first: usize, arms: &[&syntax::Expr]) -> syntax::Expr {
    let (span, half) = (position.span, arms.len() / 2);
    if let [only] = arms {
        return (*only).clone();
    }
    let is_early = Syntax::Binary(
        BinaryOp::Compare(Comparison::Less),
        Box::new([position.clone(), syntax::Expr::int(first + half, span)]),
    );
    let (early, late) =
        (by_position(position, first, &arms[..half]), by_position(position, first + half, &arms[half..]));
    syntax::Expr { kind: Syntax::Conditional(Box::new([syntax::Expr { kind: is_early, span }, early, late])), span }
}
