//! C to PHP: structs, lists and linked lists.

use psi_clang::{Kind, Type};

use super::Checked;
use super::context::{Context, Memory, Scope};
use super::externs::decayed;
use super::fill::is_plain;
use super::output::Want;
use super::pointer::{load, load_field};
use crate::base::{Span, error};
use crate::model::{Expr, ExprKind, Length, LocalId, OnNull, Output, types};
use crate::syntax::{self, ExprKind as Syntax};

/// The first name in a rule that `is_wanted`, which is what the rule is about.
fn subject(rule: &syntax::Expr, is_wanted: impl Fn(&str) -> bool) -> Option<&str> {
    let operand = if rule.is_result() { rule.as_call()?.1.first()? } else { rule };
    operand.descendants().filter_map(syntax::Expr::as_name).find(|name| is_wanted(name))
}

/// The name that stands for the current element: `p` of `*p`, and `items` of `list->items`.
fn list_name(list: &syntax::Expr) -> &str {
    match &list.kind {
        Syntax::Name(name) | Syntax::Variable(name) => name,
        Syntax::Field(_, name) | Syntax::Call(name, _) => &name.text,
        _ => list.operands().first().map_or("", |operand| list_name(operand)),
    }
}

fn is_rule(expr: &syntax::Expr) -> bool {
    expr.is_result() || matches!(&expr.kind, Syntax::Conditional(parts) if parts[1..].iter().any(is_rule))
}

impl Context<'_, '_> {
    /// `to_array(first, rest…)`.
    pub fn array_output(&mut self, first: &syntax::Expr, rest: &[syntax::Expr], span: Span) -> Checked<Output> {
        // The stars are optional, so the types decide how many apply.
        let bare = first.without_stars();
        let stars = first.stars();
        let value = self.operand(bare)?;
        // A function decays to a pointer to itself, for ever.
        let inner = |ty: &Type| ty.pointee().filter(|_| ty.callback().is_none()).cloned().map(decayed);
        let record = std::iter::successors(Some(decayed(value.ty.clone())), inner).find(Type::is_record);
        let fields =
            record.as_ref().and_then(|record| self.checker.record(record)).map_or(&[][..], |record| &record.fields);
        let name = list_name(bare);
        let picks = |rule: &syntax::Expr| {
            let is_field = |other: &str| fields.iter().any(|field| field.name == other);
            matches!(rule.kind, Syntax::Assign(_))
                || (is_rule(rule) && subject(rule, |other| is_field(other) || other == name).is_none_or(is_field))
        };
        match rest {
            [] => self.plain_array(value, bare.span, span),
            [syntax::Expr { kind: Syntax::Ellipsis(None), span }] => self.repeat(value, *span),
            [first_rule, ..] if record.is_some() && picks(first_rule) => {
                let value = self.reach_struct(value, bare.span)?;
                self.picked(value, rest)
            }
            [element] if is_rule(element) => self.list(value, stars, None, bare, element),
            [length, element] if !is_rule(length) => self.list(value, stars, Some(length), bare, element),
            [length] => self.list(
                value,
                stars,
                Some(length),
                bare,
                &syntax::Expr { kind: Syntax::Name(name.into()), span: bare.span },
            ),
            _ if record.is_some() && rest.iter().all(is_rule) => {
                let value = self.reach_struct(value, bare.span)?;
                self.picked(value, rest)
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
        self.checker.layout(&value.ty, span)?;
        Ok(value)
    }

    /// A struct, a fixed array or a NULL-terminated list of strings, without rules.
    pub fn plain_array(&mut self, value: Expr, operand: Span, span: Span) -> Checked<Output> {
        let ty = value.ty.clone();
        let reaches_struct = std::iter::successors(Some(&ty), |ty| ty.pointee()).any(Type::is_record);
        let (element, length) = match &ty.kind {
            _ if reaches_struct => {
                let value = self.reach_struct(value, operand)?;
                return self.whole_struct(value, span);
            }
            Kind::Array(element, Some(length)) => {
                (element, Some(Length { value: Expr::int(*length), text: length.to_string(), room: None }))
            }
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
        let (current, item) = self.element(element);
        let element_output = Box::new(self.implicit_output(item, span, &Want::anything())?);
        Ok(Output::List {
            pointer: self.followed(value, operand),
            length,
            stride: self.stride(&ty, span)?,
            current,
            element: element_output,
        })
    }

    /// A local for the address of each element, and the element there.
    fn element(&mut self, ty: &Type) -> (LocalId, Expr) {
        let local = self.new_local(Memory::Unknown, None);
        (local, load(Expr::new(Type::pointer_to(ty.clone()), ExprKind::Local(local)), ty))
    }

    fn whole_struct(&mut self, value: Expr, span: Span) -> Checked<Output> {
        let fields = self.checker.record(&value.ty).map_or(&[][..], |record| &record.fields);
        self.check_no_length_follows(fields, &value.ty, span, "to_array(…, to_string(text, length))")?;
        let (this, address) = self.element(&value.ty);
        let is_union = |ty: &Type| {
            let innermost = std::iter::successors(Some(ty), |ty| {
                if let Kind::Array(element, _) = &ty.kind { Some(element) } else { None }
            })
            .last();
            innermost.and_then(|ty| self.checker.record(ty)).is_some_and(|record| record.is_union)
        };
        let plain: Vec<_> =
            fields.iter().filter(|field| is_plain(&field.ty) && !field.in_union && !is_union(&field.ty)).collect();
        let mut outputs = Vec::new();
        for field in plain {
            outputs.push((
                field.name.clone(),
                self.implicit_output(load_field(address.clone(), field), span, &Want::anything())?,
            ));
        }
        Ok(Output::Struct { address: value, this, fields: outputs, repeats: false })
    }

    fn picked(&mut self, value: Expr, rules: &[syntax::Expr]) -> Checked<Output> {
        let (record, mut outputs) = (value.ty.clone(), Vec::<(String, Output)>::new());
        let fields = self.checker.record(&record).map_or(&[][..], |record| &record.fields);
        let (this, address) = self.element(&record);
        self.scopes.push(Scope::Fields { address, record: record.clone() });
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
                        |(name, span)| self.unknown_field(&record, name, span),
                    )
                    .into());
            };
            if outputs.iter().any(|(other, _)| other == key) {
                return Err(error(rule.span, format!("`{key}` is picked twice"))
                    .help("give one a key of its own: `key = to_int(…)`")
                    .into());
            }
            outputs.push((key.into(), self.output(rule, &Want::anything())?));
        }
        self.scopes.pop();
        let repeats =
            rules.iter().flat_map(syntax::Expr::descendants).any(|part| matches!(part.kind, Syntax::Ellipsis(None)));
        Ok(Output::Struct { address: value, this, fields: outputs, repeats })
    }

    /// `to_array(*next, ...)`.
    fn repeat(&mut self, next: Expr, span: Span) -> Checked<Output> {
        match (self.scopes.last(), next.ty.pointee()) {
            (Some(Scope::Fields { record, .. }), Some(pointee))
                if types::identity(record) == types::identity(pointee) =>
            {
                Ok(Output::OrElse(OnNull::Null, Box::new(Output::Repeat(self.followed(next, span)))))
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
        let ty = decayed(value.ty.clone());
        let Some(pointee) = ty.pointee() else { return false };
        let conversion = rule.as_call().map(|(name, _)| name).unwrap_or_default();
        match (conversion.as_str(), &pointee.kind) {
            (_, Kind::Pointer(_)) if matches!(self.memory(value), Memory::Temporary { .. }) => true,
            // Otherwise a star counts only if the rule could not convert the elements without it.
            _ if stars == 0 => false,
            ("to_string" | "to_object" | "to_view", Kind::Pointer(inner)) => inner.is_pointer(),
            ("to_int" | "to_float" | "to_bool", Kind::Pointer(_) | Kind::Array(..)) => true,
            _ => false,
        }
    }

    fn list(
        &mut self,
        mut value: Expr,
        stars: usize,
        length: Option<&syntax::Expr>,
        bare: &syntax::Expr,
        rule: &syntax::Expr,
    ) -> Checked<Output> {
        let is_indirect = self.is_indirect(&value, stars, rule);
        if is_indirect {
            value = self.dereference(value, bare.span)?;
        }
        let pointer_type = decayed(value.ty.clone());
        let Some(element) = pointer_type.pointee() else {
            return Err(error(
                bare.span,
                format!("`{}` has the type `{}`, not a list", self.text(bare.span), value.ty),
            )
            .into());
        };
        let stride = self.checker.layout(element, bare.span)?.size;
        let length = match (length, &value.ty.kind) {
            (Some(length), _) => Some(self.length(&value, length)?),
            (None, Kind::Array(_, Some(length))) if !element.is_pointer() => {
                Some(Length { value: Expr::int(*length), text: length.to_string(), room: None })
            }
            (None, _) if element.is_pointer() => None,
            (None, _) => {
                let message = format!("a list of `{element}` cannot end in NULL, so it needs a count");
                return Err(error(bare.span, message).help("write `to_array(pointer, count, element)`").into());
            }
        };
        let (current, item) = self.element(element);
        self.scopes.push(Scope::Element {
            name: list_name(bare).into(),
            stars: 1 + usize::from(is_indirect),
            value: item,
        });
        let element = Box::new(self.output(rule, &Want::anything())?);
        self.scopes.pop();
        Ok(Output::List { pointer: self.followed(value, bare.span), length, stride, current, element })
    }
}

/// The key of a struct's rule: the field that it is about, or the innermost one of `a.b`.
fn member_named(rule: &syntax::Expr, is_field: impl Fn(&str) -> bool) -> Option<&str> {
    let operand =
        rule.as_call().filter(|_| rule.is_result()).and_then(|(_, arguments)| arguments.first()).unwrap_or(rule);
    let field = subject(rule, is_field)?;
    Some(if let Syntax::Field(_, inner) = &operand.without_stars().kind { &inner.text } else { field })
}
