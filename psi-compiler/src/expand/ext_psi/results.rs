//! C to PHP: integers wrap, NULL is empty, missing fields are left out, and the types decide how many stars apply.

use psi_clang::{Field, Type};

use super::tree::{self, split_rule, unary};
use super::types::{Role, Types, inner};
use crate::syntax::{BinaryOp, Call, Expr, ExprKind, Name, Qualifier, ToPhp, UnaryOp};

/// The C type to which a cast wraps a number for PHP.
pub const PHP_INT: &str = "long long";

fn wrapped(value: &Expr) -> Expr {
    Expr { kind: ExprKind::Cast(Name::new(PHP_INT, value.span), Box::new(value.clone())), span: value.span }
}

fn is_text(ty: &Type) -> bool {
    inner(ty).is_some_and(|unit| unit.is_byte() || unit.is_void())
}

fn is_last_pointer(ty: &Type) -> bool {
    inner(ty).is_some_and(|unit| !unit.is_pointer())
}

impl Types<'_> {
    /// Gives a name as many stars as it takes to reach a type that `fits`, if any does.
    fn level(&self, operand: &mut Expr, fits: impl Fn(&Type) -> bool) {
        let first = Some(operand.without_stars().clone());
        let mut levels = std::iter::successors(first, |expr| Some(unary(UnaryOp::Dereference, expr.clone())))
            .map_while(|expr| Some((self.of(&expr)?, expr)));
        if let Some((_, expr)) = levels.find(|(ty, _)| fits(ty)) {
            *operand = expr;
        }
    }

    pub fn result(&self, expr: &mut Expr) {
        let Some((builtin, _)) = expr.as_to_php() else { return };
        let ExprKind::Call(Call { arguments, .. }) = &mut expr.kind else { return };
        match (builtin, &mut arguments[..]) {
            (ToPhp::Int, [operand]) => self.int_result(operand),
            (ToPhp::Float, [operand]) => self.level(operand, Type::is_number),
            (ToPhp::Bool, [operand]) => self.level(operand, |ty| ty.is_number() || is_text(ty)),
            (ToPhp::String, [operand]) => self.level(operand, is_text),
            (ToPhp::String, [operand, length]) => {
                self.level(operand, is_last_pointer);
                self.length(length);
            }
            (ToPhp::Object, [operand]) => self.object_result(operand),
            (ToPhp::Array, [_, ..]) => self.array_result(arguments),
            (ToPhp::Void | ToPhp::Zval, [operand]) => *operand = operand.without_stars().clone(),
            _ => {}
        }
        tree::qualify(expr, Qualifier::OrEmpty);
    }

    /// A pointer that leads to no number gives its address.
    fn int_result(&self, operand: &mut Expr) {
        self.level(operand, Type::is_number);
        let integer = self.of(operand).and_then(|ty| ty.integer());
        if integer.is_none_or(|integer| integer.max() > i64::MAX.into()) {
            *operand = wrapped(operand);
        }
    }

    /// Functions such as `iconv_open` and `mmap` fail with the address -1, which is no object either.
    fn object_result(&self, operand: &mut Expr) {
        self.pointer(operand);
        if self.is(operand, Role::Result) && self.of(operand).is_some_and(|ty| ty.is_pointer()) {
            let at = |kind| Expr { kind, span: operand.span };
            let minus_one = unary(UnaryOp::Minus, tree::int(1, operand.span));
            let has_failed = at(ExprKind::Binary(BinaryOp::EQUAL, Box::new([wrapped(operand), minus_one])));
            *operand = at(ExprKind::Conditional(Box::new([has_failed, at(ExprKind::Null), operand.clone()])));
        }
    }

    /// In a length, an out-parameter stands for the number in it.
    fn length(&self, length: &mut Expr) {
        match &mut length.kind {
            ExprKind::Binary(_, both) if both.iter().any(|side| self.of(side).is_none_or(|ty| ty.is_number())) => {
                both.iter_mut().for_each(|side| self.length(side));
            }
            _ => self.level(length, Type::is_number),
        }
    }

    /// The pointer that C made: not the slot that it was stored in, nor what it points to.
    fn pointer(&self, operand: &mut Expr) {
        if self.is(operand, Role::Slot) || self.of(operand).is_none_or(|ty| !ty.is_pointer()) {
            self.level(operand, is_last_pointer);
        }
    }

    fn array_result(&self, arguments: &mut Vec<Expr>) {
        let bare = arguments[0].without_stars().clone();
        let (Some(name), Some(ty)) = (bare.as_name(), self.of(&bare)) else { return };
        let is_pick = |fields: &&[Field]| {
            let first = arguments.get(1).filter(|rule| split_rule(rule).1.is_result());
            first.is_some_and(|rule| is_about_field(rule, fields) || subject(rule) != Some(name))
        };
        match self.fields_behind(&ty).filter(is_pick) {
            Some(fields) => self.pick(arguments, fields),
            None => self.list(arguments, name, &ty),
        }
    }

    fn pick(&self, arguments: &mut Vec<Expr>, fields: &[Field]) {
        let inside = self.with(fields.iter().map(|field| (field.name.as_str(), &field.ty)));
        let lower = |rule: &Expr| {
            let (key, value) = split_rule(rule);
            let mut value = value.clone();
            inside.result(&mut value);
            if let Some(key) = key { tree::assign(key, value) } else { value }
        };
        let rules = arguments.split_off(1);
        arguments.extend(rules.iter().filter(|rule| is_about_field(rule, fields)).map(lower));
    }

    fn list(&self, arguments: &mut [Expr], name: &str, ty: &Type) {
        let [list, length @ .., rule] = arguments else { return };
        let Some(mut element) = inner(ty).filter(|_| rule.is_result()) else { return };
        *list = list.without_stars().clone();
        if let Some(stored) = inner(element).filter(|_| self.is(list, Role::Slot)) {
            // An index, because the checker takes stars here as optional.
            list.kind = ExprKind::Index(Box::new([list.clone(), tree::int(0, list.span)]));
            element = stored;
        }
        length.iter_mut().for_each(|length| self.length(length));
        self.with([(name, element)]).result(rule);
        // To the checker `*p` is the element too, so what that points to takes one more star.
        if let Some(operand) =
            innermost_operand(rule).filter(|operand| matches!(operand.kind, ExprKind::Unary(UnaryOp::Dereference, _)))
        {
            *operand = unary(UnaryOp::Dereference, operand.clone());
        }
    }

    /// `free f(*p)`, where `f` takes `p` itself or what it points to.
    pub fn free(&self, call: &mut Expr) {
        let ExprKind::Call(Call { name, arguments, .. }) = &mut call.kind else { return };
        let parameters = self.facts.functions.get(&name.text).map(|function| &function.signature.parameters);
        for (index, argument) in arguments.iter_mut().enumerate() {
            match parameters.and_then(|parameters| parameters.get(index)).map(|parameter| parameter.ty.pointee()) {
                Some(None) => self.level(argument, |ty| !ty.is_pointer()),
                Some(Some(pointee)) if pointee.is_pointer() => {}
                _ => self.pointer(argument),
            }
        }
    }
}

/// The name that a rule converts.
fn subject(rule: &Expr) -> Option<&str> {
    split_rule(rule).1.as_call()?.arguments.first()?.without_stars().as_name()
}

fn is_about_field(rule: &Expr, fields: &[Field]) -> bool {
    fields.iter().any(|field| subject(rule) == Some(&field.name))
}

fn innermost_operand(rule: &mut Expr) -> Option<&mut Expr> {
    if !matches!(rule.kind, ExprKind::Qualified(..) | ExprKind::Cast(..) | ExprKind::Call(..)) {
        return Some(rule);
    }
    rule.operands_mut().into_iter().next().and_then(innermost_operand)
}
