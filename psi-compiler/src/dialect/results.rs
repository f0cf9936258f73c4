//! C to PHP: integers wrap, NULL is empty, missing fields are left out, and the types decide how many stars apply.

use psi_clang::{Kind, Type};

use super::{Types, inner};
use crate::syntax::{Expr, ExprKind, Name, Qualifier};

fn starred(expr: Expr) -> Expr {
    Expr { span: expr.span, kind: ExprKind::Unary("*", Box::new(expr)) }
}

fn is_text(ty: &Type) -> bool {
    inner(ty).is_some_and(|unit| unit.is_byte() || unit.is_void())
}

impl Types<'_> {
    pub fn of_expr(&self, expr: &Expr) -> Option<Type> {
        match &expr.kind {
            ExprKind::Name(name) => self.of(name),
            ExprKind::Unary("*", pointer) => inner(&self.of_expr(pointer)?).cloned(),
            _ => None,
        }
    }

    /// Gives a name as many stars as it takes to reach a type that `fits`, if any does. Returns that type.
    fn level(&self, operand: &mut Expr, fits: impl Fn(&Type) -> bool) -> Option<Type> {
        let mut expr = operand.without_stars().clone();
        let mut ty = self.of_expr(&expr)?;
        while !fits(&ty) {
            (ty, expr) = (inner(&ty)?.clone(), starred(expr));
        }
        *operand = expr;
        Some(ty)
    }

    pub fn result(&mut self, expr: &mut Expr) {
        let Some((name, _)) = expr.as_call().filter(|_| expr.is_result()) else { return };
        let ExprKind::Call(_, arguments) = &mut expr.kind else { return };
        let Some((operand, rest)) = arguments.split_first_mut() else { return };
        match name.as_str() {
            "to_int" => {
                let is_address = !matches!(operand.kind, ExprKind::Unary("*", _))
                    && self.of_expr(operand).is_some_and(|ty| ty.pointee().is_some_and(|pointee| !pointee.is_number()));
                let ty = if is_address { None } else { self.level(operand, Type::is_number) };
                if ty.is_none_or(|ty| ty.integer().is_none_or(|integer| integer.max() > i64::MAX.into())) {
                    operand.kind = ExprKind::Cast(Name::new("long long", operand.span), Box::new(operand.clone()));
                }
            }
            "to_float" => _ = self.level(operand, Type::is_number),
            "to_string" if rest.is_empty() => {
                let is_character = self.of_expr(operand).is_some_and(|ty| ty.is_number())
                    && self.of_expr(operand.without_stars()).is_some_and(|ty| ty.is_number());
                _ = is_character || self.level(operand, is_text).is_some();
            }
            "to_string" => _ = self.level(operand, |ty| inner(ty).is_some_and(|unit| !unit.is_pointer())),
            // Stars that lead past the last pointer only name what it points to.
            "to_object" if self.of_expr(operand).is_none_or(|ty| !ty.is_pointer()) => {
                self.level(operand, |ty| ty.pointee().is_some_and(|pointee| !pointee.is_pointer()));
            }
            "to_array" => self.array_result(arguments),
            "void" => *operand = operand.without_stars().clone(),
            _ => {}
        }
        *expr = expr.clone().qualified(Qualifier::OrEmpty);
    }

    fn array_result(&mut self, arguments: &mut Vec<Expr>) {
        let Some(name) = arguments[0].without_stars().as_name().map(String::from) else { return };
        let Some(ty) = self.of(&name) else { return };
        let record = std::iter::successors(Some(&ty), |ty| inner(ty)).find(|ty| ty.is_record());
        let fields = record.and_then(|record| self.fields(record)).map(<[_]>::to_vec).unwrap_or_default();
        let subject = |rule: &Expr| {
            rule.operands().first().and_then(|operand| operand.without_stars().as_name()).map(String::from)
        };
        let is_field =
            |rule: &Expr| subject(rule).is_some_and(|subject| fields.iter().any(|field| field.name == subject));
        let outer = self.names.len();

        let is_pick = record.is_some()
            && arguments
                .get(1)
                .is_some_and(|rule| rule.is_result() && (is_field(rule) || subject(rule).as_ref() != Some(&name)));
        if is_pick {
            let rules = arguments.split_off(1);
            arguments.extend(rules.into_iter().filter(is_field));
            self.names.extend(fields.iter().map(|field| (field.name.clone(), field.ty.clone())));
            arguments[1..].iter_mut().for_each(|rule| self.result(rule));
        } else if let [list, .., rule] = &mut arguments[..]
            && rule.is_result()
            && let Some(element) = inner(&ty)
        {
            // Inside the rule the name is the element, with or without a star.
            *list = list.without_stars().clone();
            self.names.push((name, element.clone()));
            self.result(rule);
            if let Some(operand) = rule_operand(rule).filter(|operand| matches!(operand.kind, ExprKind::Unary("*", _)))
            {
                *operand = starred(operand.clone());
            }
        }
        self.names.truncate(outer);
    }

    /// `free f(*p)`, where `f` takes `p` itself or what it points to.
    pub fn free(&self, call: &mut Expr) {
        let ExprKind::Call(name, arguments) = &mut call.kind else { return };
        let Some(function) = self.facts.functions.get(&name.text) else { return };
        for (argument, parameter) in arguments.iter_mut().zip(&function.signature.parameters) {
            if parameter.ty.pointee().is_some_and(|pointee| matches!(pointee.kind, Kind::Record(_))) {
                self.level(argument, |ty| ty.pointee().is_some_and(Type::is_record));
            }
        }
    }
}

fn rule_operand(rule: &mut Expr) -> Option<&mut Expr> {
    if !matches!(rule.kind, ExprKind::Qualified(..) | ExprKind::Cast(..) | ExprKind::Call(..)) {
        return Some(rule);
    }
    rule.operands_mut().into_iter().next().and_then(rule_operand)
}
