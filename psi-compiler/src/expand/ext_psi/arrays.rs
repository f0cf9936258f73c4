//! `arrval`: every conversion is a cast, and rules for fields that this platform lacks are left out.

use psi_clang::{Field, Kind, Type};

use super::tree::{self, builtin, call, split_rule, without_address};
use super::types::{Types, depth, inner};
use crate::base::Span;
use crate::syntax::{Expr, ExprKind, Qualifier, ToC};

impl<'a> Types<'a> {
    /// Whether `ty` has one more level of pointer than this `arrval` makes.
    pub fn is_array_address(&self, arrval: &Expr, has_address: bool, ty: &Type) -> bool {
        match self.struct_fields(arrval, ty) {
            // The `&` is what makes null a zeroed struct.
            Some(_) => has_address || depth(ty) > 1,
            None => list_depth(arrval).is_some_and(|own| depth(ty) > own),
        }
    }

    /// The fields to fill, unless this `arrval` makes a list.
    fn struct_fields(&self, arrval: &Expr, ty: &Type) -> Option<&'a [Field]> {
        let fields = self.fields_behind(ty).filter(|_| !matches!(ty.kind, Kind::Array(..)))?;
        let is_element = |array: &Expr, rule: &Expr| {
            let is_field = fields.iter().any(|field| Some(field.name.as_str()) == field_name(rule));
            !is_field && first_variable(rule).is_some_and(|name| name == "0" || Some(name) == array.as_variable())
        };
        let is_list = matches!(arrval.as_to_c()?.1, [array, rule] if !ty.is_record() && is_element(array, rule));
        (!is_list).then_some(fields)
    }

    pub fn array(&self, arrval: &mut Expr, ty: Option<&Type>) {
        let (Some(ty), Some((_, [array, rules @ ..]))) = (ty, arrval.as_to_c()) else { return };
        let Some(name) = array.as_variable() else { return };
        let rules = match self.struct_fields(arrval, ty) {
            Some(fields) => self.field_rules(rules, fields, array.span),
            None => self.element_rules(rules, name, inner(ty).unwrap_or(ty), array.span),
        };
        let arguments = [array.clone()].into_iter().chain(rules).collect();
        *arrval = call(ToC::Arrval, arguments, arrval.span).qualified(Qualifier::Casting);
    }

    fn field_rules(&self, rules: &[Expr], fields: &[Field], span: Span) -> Vec<Expr> {
        let plain = fields.iter().filter(|field| rules.is_empty() && is_plain(field));
        let defaults: Vec<Expr> = plain.map(|field| default_rule(&field.name, &field.ty, span)).collect();
        let lower = |rule: &Expr| {
            let field = fields.iter().find(|field| Some(field.name.as_str()) == field_name(rule))?;
            let value = self.rule_value(rule, &field.ty);
            // Without a name of its own, a rule leaves its field alone when the key is missing.
            Some(if first_variable(&value) == Some(&field.name) { value } else { tree::assign(&field.name, value) })
        };
        rules.iter().chain(&defaults).filter_map(lower).collect()
    }

    /// One rule, or else the checker will say so.
    fn element_rules(&self, rules: &[Expr], list: &str, element: &Type, span: Span) -> Vec<Expr> {
        let default = rules.is_empty().then(|| default_rule(list, element, span));
        let lower = |rule: &Expr| {
            let mut rule = rule.clone();
            name_element(&mut rule, list);
            self.rule_value(&rule, element)
        };
        rules.iter().chain(&default).map(lower).collect()
    }

    fn rule_value(&self, rule: &Expr, ty: &Type) -> Expr {
        let written = split_rule(rule).1;
        let bare = without_address(written);
        // Only `&NULL` and `&calloc` say something that the field's type does not.
        let mut value = if first_variable(bare).is_some() { bare } else { written }.clone();
        self.value(&mut value, Some(ty));
        value
    }
}

/// The levels of pointer in what a list's `arrval` makes, where its rule tells.
fn list_depth(arrval: &Expr) -> Option<usize> {
    let rule = without_address(split_rule(arrval.as_to_c()?.1.get(1)?).1);
    match builtin(rule)? {
        ToC::Intval | ToC::Floatval | ToC::Boolval => Some(1),
        ToC::Strval | ToC::Pathval => Some(2),
        _ => None,
    }
}

fn first_variable(rule: &Expr) -> Option<&str> {
    split_rule(rule).1.descendants().find_map(Expr::as_variable)
}

fn field_name(rule: &Expr) -> Option<&str> {
    split_rule(rule).0.or(first_variable(rule))
}

/// The checker knows an element by its list's name, where a rule may say `$0`.
fn name_element(rule: &mut Expr, list: &str) {
    let own = if rule.is(ToC::Arrval) { 1 } else { usize::MAX };
    match &mut rule.kind {
        ExprKind::Variable(name) if name == "0" => *name = list.into(),
        _ => rule.operands_mut().into_iter().take(own).for_each(|operand| name_element(operand, list)),
    }
}

/// Whether an `arrval` without rules fills this field.
fn is_plain(Field { ty, in_union, .. }: &Field) -> bool {
    !in_union && (ty.is_number() || ty.is_record() || ty.is_c_string() || matches!(ty.kind, Kind::Array(_, Some(1..))))
}

fn default_rule(name: &str, ty: &Type, span: Span) -> Expr {
    let conversion = match inner(ty) {
        _ if ty.is_floating() => ToC::Floatval,
        _ if ty.is_number() => ToC::Intval,
        Some(unit) if unit.is_char() || (unit.is_byte() && ty.is_pointer()) => ToC::Strval,
        _ => ToC::Arrval,
    };
    call(conversion, vec![Expr::variable(name, span)], span)
}
