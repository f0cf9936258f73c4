//! C to PHP: structs, lists and linked lists.

use psi_clang::{Kind, Type};

use super::output::Counted;
use super::want::Want;
use crate::base::{Span, error};
use crate::ir::types::decayed;
use crate::ir::*;
use crate::items::Checked;
use crate::lower::fold::{load, load_field};
use crate::lower::lowering::Lowering;
use crate::lower::names::Scope;
use crate::syntax::{self, ExprKind as Syntax, ToPhp};

/// The first name in a rule that `is_wanted`, which is what the rule is about.
fn subject(rule: &syntax::Expr, is_wanted: impl Fn(&str) -> bool) -> Option<&str> {
    let operand = if rule.is_result() { rule.as_call()?.arguments.first()? } else { rule };
    operand.descendants().filter_map(syntax::Expr::as_name).find(|name| is_wanted(name))
}

/// The name that stands for the current element: `p` of `*p`, and `items` of `list->items`.
fn list_name(list: &syntax::Expr) -> &str {
    match &list.kind {
        Syntax::Name(name) | Syntax::Variable(name) => name,
        Syntax::Field(_, name) | Syntax::Call(syntax::Call { name, .. }) => &name.text,
        _ => list.operands().first().map_or("", |operand| list_name(operand)),
    }
}

impl Lowering<'_, '_> {
    /// `to_array(first, rest…)`. If it `throws`, it does so for a NULL pointer.
    pub fn array_output(
        &mut self,
        first: &syntax::Expr,
        rest: &[syntax::Expr],
        span: Span,
        want: &Want,
        throws: bool,
    ) -> Checked<Vec<Step>> {
        // The stars are optional, so the types decide how many apply.
        let bare = first.without_stars();
        let value = self.subject(bare)?;
        // A function decays to a pointer to itself, for ever.
        let inner = |ty: &Type| ty.pointee().filter(|_| ty.callback().is_none()).map(decayed);
        let record = std::iter::successors(Some(decayed(&value.ty)), inner).find(Type::is_record);
        let fields = record.as_ref().map_or(&[][..], |record| self.items.fields(record));
        let name = list_name(bare);
        let picks = |rule: &syntax::Expr| {
            let is_field = |other: &str| fields.iter().any(|field| field.name == other);
            matches!(rule.kind, Syntax::Assign(_))
                || (rule.leads_to_result()
                    && subject(rule, |other| is_field(other) || other == name).is_none_or(is_field))
        };
        match rest {
            [] => self.plain_array(value, bare.span, span, want),
            [syntax::Expr { kind: Syntax::Ellipsis(None), span }] => self.repeat(value, *span, want),
            [first_rule, ..] if record.is_some() && picks(first_rule) => self.picked(value, bare.span, rest, want),
            [element] if element.leads_to_result() => self.list(value, first, (None, element), want, throws),
            [length, element] if !length.leads_to_result() => {
                self.list(value, first, (Some(length), element), want, throws)
            }
            [length] => {
                let element = syntax::Name::new(name, bare.span).to_expr();
                self.list(value, first, (Some(length), &element), want, throws)
            }
            _ if record.is_some() && rest.iter().all(syntax::Expr::leads_to_result) => {
                self.picked(value, bare.span, rest, want)
            }
            _ => {
                let help = "write `to_array(struct, fields…)`, `to_array(pointer, count, element)` or `to_array(pointer, element)`";
                Err(error(span, format!("these are not the arguments of `to_array` for `{}`", value.ty))
                    .help(help)
                    .into())
            }
        }
    }

    fn reach_struct(&self, mut value: Expr, span: Span) -> Checked<Expr> {
        while !value.ty.is_record() {
            value = self.dereference(value, span)?;
        }
        self.items.layout(&value.ty, span)?;
        Ok(value)
    }

    /// A struct, a fixed array or a NULL-terminated list of strings, without rules.
    pub fn plain_array(&mut self, value: Expr, operand: Span, span: Span, want: &Want) -> Checked<Vec<Step>> {
        let ty = value.ty.clone();
        let reaches_struct = std::iter::successors(Some(&ty), |ty| ty.pointee()).any(Type::is_record);
        let (element, count) = match &ty.kind {
            _ if reaches_struct => {
                let value = self.reach_struct(value, operand)?;
                return self.whole_struct(value, span, want);
            }
            Kind::Array(element, Some(length)) => (element, Some((Expr::int(*length), length.to_string()))),
            Kind::Pointer(element) | Kind::Array(element, None) if element.is_c_string() => (element, None),
            _ => {
                let text = self.text(operand);
                let wrong = error(
                    operand,
                    format!("`{text}` has the type `{ty}`, which does not convert to `array` by itself"),
                );
                return Err(if ty.is_pointer() {
                    wrong.help("say how many there are: `to_array(pointer, count, to_int(*pointer))`")
                } else {
                    wrong
                }
                .into());
            }
        };
        let (room, stride) = (self.room(&value), self.stride(&ty, span)?);
        let counted = Counted { pointer: self.followed(value, operand), count, stride, room, empty: None };
        self.items_of(counted, element, want, |this, item, want| this.implicit_output(item, span, want))
    }

    /// A list of what `convert` makes of each item.
    fn items_of(
        &mut self,
        counted: Counted,
        ty: &Type,
        want: &Want,
        convert: impl FnOnce(&mut Self, Expr, &Want) -> Checked<Step>,
    ) -> Checked<Vec<Step>> {
        let (current, element, stride) = (self.ir.local(), self.ir.out(), counted.stride);
        let item = load(Expr::local(&Type::pointer_to(ty.clone()), current), ty);
        let write = self.nested(|this| convert(this, item, &Want::anything(element)))?;
        let body = vec![Step::Append { list: want.out, element }, write];
        Ok(self.counted(counted, want, |start, length| {
            vec![
                want.write(Output::List(length.clone())),
                Step::Loop(Iteration::Items(Items { start, stride, current }, length), body),
            ]
        }))
    }

    fn whole_struct(&mut self, value: Expr, span: Span, want: &Want) -> Checked<Vec<Step>> {
        let fields = self.items.fields(&value.ty);
        self.check_no_length_follows(fields, &value.ty, span, |text, length| {
            [format!("to_string({text}, {length})"), format!("to_string({text}), to_int({length})")]
                .map(|rules| format!("to_array(…, {rules})"))
        })?;
        let is_union = |ty: &Type| {
            let elements = std::iter::successors(Some(ty), |ty| {
                if let Kind::Array(element, _) = &ty.kind { Some(element) } else { None }
            });
            elements.last().and_then(|ty| self.items.record(ty)).is_some_and(|record| record.is_union)
        };
        let mut plain = self.crossing(fields, |conversion| conversion.to.is_some());
        plain.retain(|field| {
            !field.in_union && (!is_union(&field.ty) || self.items.conversion_for(&field.ty).is_some())
        });
        let keys: Vec<_> = plain.iter().map(|field| (field.name.clone(), self.ir.out())).collect();
        let mut steps = Vec::new();
        let address = self.ir.define(value, &mut steps);
        steps.push(want.write(if keys.is_empty() {
            Output::Constant(Literal::EmptyArray)
        } else {
            Output::Fields(keys.clone())
        }));
        for (field, (_, out)) in plain.into_iter().zip(keys) {
            steps.push(self.implicit_output(load_field(address.clone(), field), span, &Want::anything(out))?);
        }
        Ok(steps)
    }

    fn picked(&mut self, value: Expr, span: Span, rules: &[syntax::Expr], want: &Want) -> Checked<Vec<Step>> {
        let value = self.reach_struct(value, span)?;
        let node = self.ir.local();
        self.names.scopes.push(Scope::Fields {
            address: Expr::local(&value.ty, node),
            record: value.ty.clone(),
            repeats: false,
        });
        let (fields, writes) = self.picked_fields(&value.ty, rules)?;
        let repeats = matches!(self.names.scopes.pop(), Some(Scope::Fields { repeats: true, .. }));
        let out = if repeats { self.ir.out() } else { want.out };
        let fill = [Step::Write(out, fields)].into_iter().chain(writes);
        Ok(match repeats {
            true => {
                vec![Step::Loop(Iteration::Nodes { first: value, node, outs: Some([want.out, out]) }, fill.collect())]
            }
            false => [Step::Let(node, value)].into_iter().chain(fill).collect(),
        })
    }

    fn picked_fields(&mut self, record: &Type, rules: &[syntax::Expr]) -> Checked<(Output, Vec<Step>)> {
        let fields = self.items.fields(record);
        let (mut keys, mut writes) = (Vec::<(String, OutId)>::new(), Vec::new());
        for rule in rules {
            let (key, rule) = match &rule.kind {
                Syntax::Assign(parts) => (parts[0].as_name(), &parts[1]),
                _ => (member_named(rule, |name| fields.iter().any(|field| field.name == name)), rule),
            };
            let Some(key) = key else {
                let named = rule.descendants().find_map(|part| Some((part.as_name()?, part.span)));
                return Err(named
                    .map_or(
                        error(rule.span, "this rule names no field")
                            .help("write `to_int(field)`, or `key = to_int(…)`"),
                        |(name, span)| self.unknown_field(record, name, span),
                    )
                    .into());
            };
            if keys.iter().any(|(other, _)| other == key) {
                return Err(error(rule.span, format!("`{key}` is picked twice"))
                    .help("give one a key of its own: `key = to_int(…)`")
                    .into());
            }
            let want = Want::anything(self.ir.out());
            writes.push(self.output(rule, &want)?);
            keys.push((key.into(), want.out));
        }
        Ok((Output::Fields(keys), writes))
    }

    /// `to_array(*next, ...)`.
    fn repeat(&mut self, next: Expr, span: Span, want: &Want) -> Checked<Vec<Step>> {
        match (self.names.scopes.last_mut(), next.ty.pointee()) {
            (Some(Scope::Fields { record, repeats, .. }), Some(pointee))
                if types::identity(record) == types::identity(pointee) =>
            {
                *repeats = true;
                Ok(vec![Step::Enqueue(self.followed(next, span), Some(want.out))])
            }
            (Some(Scope::Fields { record, .. }), _) => Err(error(
                span,
                format!("`...` repeats the rule for `{record}`, so it needs a pointer to that, not `{}`", next.ty),
            )
            .into()),
            _ => Err(error(span, "`...` repeats the enclosing `to_array` of a struct, and there is none").into()),
        }
    }

    /// Whether the list is not `value` itself but what that points to, as it is for an out-parameter.
    fn is_indirect(&self, value: &Expr, stars: usize, rule: &syntax::Expr) -> bool {
        let ty = decayed(&value.ty);
        let Some(pointee) = ty.pointee() else { return false };
        match (rule.as_to_php().map(|(builtin, _)| builtin), &pointee.kind) {
            (_, Kind::Pointer(_))
                if value.ty.is_pointer() && matches!(self.ir.provision(value), Some(Provision::Temporary(_))) =>
            {
                true
            }
            // Otherwise a star counts only if the rule could not convert the elements without it.
            _ if stars == 0 => false,
            (Some(ToPhp::String | ToPhp::Object | ToPhp::View), Kind::Pointer(inner)) => inner.is_pointer(),
            (Some(ToPhp::Int | ToPhp::Float | ToPhp::Bool), Kind::Pointer(_) | Kind::Array(..)) => true,
            _ => false,
        }
    }

    fn list(
        &mut self,
        mut value: Expr,
        written: &syntax::Expr,
        (length, rule): (Option<&syntax::Expr>, &syntax::Expr),
        want: &Want,
        throws: bool,
    ) -> Checked<Vec<Step>> {
        let bare = written.without_stars();
        let is_indirect = self.is_indirect(&value, written.stars(), rule);
        if is_indirect {
            value = self.dereference(value, bare.span)?;
        }
        let pointer_type = decayed(&value.ty);
        let Some(element) = pointer_type.pointee() else {
            return Err(error(
                bare.span,
                format!("`{}` has the type `{}`, not a list", self.text(bare.span), value.ty),
            )
            .into());
        };
        let stride = self.items.layout(element, bare.span)?.size;
        let count = match (length, &value.ty.kind) {
            (Some(length), _) => Some((self.integer(length)?, self.text(length.span))),
            (None, Kind::Array(_, Some(length))) if !element.is_pointer() => {
                Some((Expr::int(*length), length.to_string()))
            }
            (None, _) if element.is_pointer() => None,
            (None, _) => {
                let message = format!("a list of `{element}` cannot end in NULL, so it needs a count");
                return Err(error(bare.span, message).help("write `to_array(pointer, count, element)`").into());
            }
        };
        let (room, empty) = (self.room(&value), throws.then_some(Literal::EmptyArray));
        let counted = Counted { pointer: self.followed(value, bare.span), count, stride, room, empty };
        self.items_of(counted, element, want, |this, value, want| {
            let (name, stars) = (list_name(bare).into(), 1 + usize::from(is_indirect));
            this.names.scopes.push(Scope::Element { list: bare.clone(), name, stars, value });
            this.output(rule, want)
        })
    }
}

/// The key of a struct's rule: the field that it is about, or the innermost one of `a.b`.
fn member_named(rule: &syntax::Expr, is_field: impl Fn(&str) -> bool) -> Option<&str> {
    let operand = rule.as_to_php().and_then(|(_, arguments)| arguments.first()).unwrap_or(rule);
    let field = subject(rule, is_field)?;
    Some(if let Syntax::Field(_, inner) = &operand.without_stars().kind { &inner.text } else { field })
}
