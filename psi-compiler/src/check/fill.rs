//! PHP arrays as structs and as C arrays.

use psi_clang::{Bits, Field, Kind, Type};

use super::Checked;
use super::context::Context;
use super::externs::Slot;
use super::usage::{keys_of, measured_variables};
use crate::base::{Span, error};
use crate::model::{ArraySource, Elements, Expr, ExprKind, Fill, Hint, Member, PhpType, Rule, Source, VariableId};
use crate::syntax::{self, ExprKind as Syntax, Qualifier};

/// Whether a field converts without being named, in either direction. Behind other pointers, anything could be.
pub(super) fn is_plain(ty: &Type) -> bool {
    match &ty.kind {
        Kind::Array(element, length) => length.is_some_and(|length| length > 0) && is_plain(element),
        _ => ty.is_number() || ty.is_c_string() || ty.is_record(),
    }
}

fn variable_expr(name: &str, span: Span) -> syntax::Expr {
    syntax::Expr { kind: Syntax::Variable(name.into()), span }
}

/// A rule's `name =`, if it has one, and its value.
fn split_rule(rule: &syntax::Expr) -> (Option<&syntax::Expr>, &syntax::Expr) {
    if let Syntax::Assign(parts) = &rule.kind { (Some(&parts[0]), &parts[1]) } else { (None, rule) }
}

impl Context<'_, '_> {
    /// `arrval($x, rules…)` for a pointer, or for a struct by value.
    pub fn array(
        &mut self,
        variable: VariableId,
        rules: &[syntax::Expr],
        written: &syntax::Expr,
        slot: &Slot,
    ) -> Checked<Expr> {
        let Some(ty) = &slot.ty else { return Err(self.no_type(written.span, "this array")) };
        let source = ArraySource { variable, casts: written.has(Qualifier::Casting) };
        let target = ty.pointee().unwrap_or(ty);
        if !(ty.is_pointer() || ty.is_record())
            || target.is_void()
            || matches!(target.kind, Kind::Function(_) | Kind::Unsupported)
        {
            let mismatch = self.mismatch(written.span, "an array", slot);
            return Err(if target.is_void() {
                mismatch.help("cast it to the pointer that C really expects, as in `(int *) $x`")
            } else {
                mismatch
            }
            .into());
        }
        let layout = self.checker.layout(target, written.span)?;
        let is_list = ty.is_pointer()
            && (!target.is_record()
                || self.names_element(variable, rules, target)
                || (rules.is_empty() && slot.array.is_some_and(|length| length != Some(1))));
        let kind = if is_list {
            let elements = Box::new(self.elements(source, rules, target, written.span)?);
            ExprKind::List { elements, align: layout.align, least: slot.array.flatten().unwrap_or(0) }
        } else {
            ExprKind::Temporary(layout, Some(Box::new(self.members(source, rules, target, written.span)?)))
        };
        let info = &self.body.variables[variable];
        let may_be_null = ty.is_pointer() && info.hint.nullable && !matches!(info.source, Source::Reference(_));
        let value = Expr::new(ty.clone(), kind);
        Ok(if may_be_null { Expr::new(ty.clone(), ExprKind::UnlessNull(variable, Box::new(value))) } else { value })
    }

    /// Whether the rules use `$x` inside its own `arrval`, and not as the name of a field.
    fn names_element(&self, variable: VariableId, rules: &[syntax::Expr], record: &Type) -> bool {
        let name = &self.body.variables[variable].name;
        let [rule] = rules else { return false };
        let is_struct_rule = rule.descendants().any(|part| part.as_call().is_some_and(|(name, _)| name == "arrval"));
        let is_field =
            self.checker.record(record).is_some_and(|record| record.fields.iter().any(|field| field.name == *name));
        keys_of(split_rule(rule).1).iter().any(|key| key.as_variable() == Some(name)) && (is_struct_rule || !is_field)
    }

    /// What writes `expr` into memory of this type.
    pub fn fill(&mut self, expr: &syntax::Expr, ty: &Type, bits: Option<Bits>) -> Checked<Fill> {
        if ty.is_record() || matches!(ty.kind, Kind::Array(..)) {
            return self.aggregate(expr, ty);
        }
        let value = self.value(expr, &Slot::of(ty))?;
        Ok(Fill::Value(
            match bits.filter(|_| {
                ty.integer().is_some() && !expr.has(Qualifier::Wrapping) && !matches!(expr.kind, Syntax::Cast(..))
            }) {
                Some(bits) => {
                    let own = match value.kind {
                        ExprKind::Narrow { value, .. } | ExprKind::Cast(value) => *value,
                        _ => value,
                    };
                    self.narrow(own, ty, Some(bits.width), expr)?
                }
                None => value,
            },
            bits,
        ))
    }

    fn aggregate(&mut self, expr: &syntax::Expr, ty: &Type) -> Checked<Fill> {
        let size = self.checker.layout(ty, expr.span)?.size;
        let (function, operand, rules) = match expr.as_call() {
            Some((name, [operand, rules @ ..])) if ["arrval", "strval", "pathval"].contains(&name.as_str()) => {
                (name, operand, rules)
            }
            _ => (String::new(), expr, &[][..]),
        };
        let Some(variable) = self.as_variable(operand)? else {
            return Ok(Fill::Copy(self.value(expr, &Slot::of(ty))?, size));
        };
        let source = ArraySource { variable, casts: expr.has(Qualifier::Casting) };
        let php = &self.body.variables[variable].hint.ty;
        match (&ty.kind, function.as_str()) {
            (Kind::Array(unit, _), "strval" | "pathval" | "")
                if unit.is_char() || (unit.is_byte() && (!function.is_empty() || *php == PhpType::String)) =>
            {
                let mut text = self.text_of(variable, expr, unit.is_char());
                (text.is_path, text.nullable) = (function == "pathval", false);
                // C reads a `char[N]` up to its NUL, so that needs room too.
                Ok(Fill::Chars(text, size.saturating_sub(u64::from(unit.is_char()))))
            }
            (_, "arrval" | "") if !matches!(php, PhpType::Array | PhpType::Mixed) && !source.casts => {
                Err(self.mismatch(expr.span, &self.describe(variable), &Slot::of(ty)).into())
            }
            (Kind::Array(element, length), "arrval" | "") => {
                Ok(Fill::Elements(Box::new(self.elements(source, rules, element, expr.span)?), length.unwrap_or(0)))
            }
            (_, "arrval" | "") => self.members(source, rules, ty, expr.span),
            _ => Err(self.mismatch(expr.span, "a string", &Slot::of(ty)).into()),
        }
    }

    /// A value within `source`, visible as `$name` until the caller truncates the variables.
    fn element_of(&mut self, source: ArraySource, name: &str, step: &str, nullable: bool) -> VariableId {
        let outer = &self.body.variables[source.variable];
        let (argument, path) = (outer.argument, format!("{}{step}", outer.path));
        let rule = if source.casts { Rule::Cast } else { Rule::Weak };
        let variable = self.new_variable(
            name,
            Hint { nullable, ..Hint::of(PhpType::Mixed) },
            Source::Element,
            rule,
            argument,
            path,
        );
        self.variables.push((name.into(), variable));
        variable
    }

    fn elements(&mut self, source: ArraySource, rules: &[syntax::Expr], ty: &Type, span: Span) -> Checked<Elements> {
        let name = self.body.variables[source.variable].name.clone();
        let implicit = variable_expr(&name, span);
        let rule = match rules {
            [] if ty.is_pointer()
                && !ty.pointee().is_some_and(Type::is_byte)
                && self.checker.layout_of(ty.pointee().unwrap_or(ty)).is_some()
                && self.class_for(ty).is_none()
                && !ty.pointee().is_some_and(Type::is_record) =>
            {
                let help = format!("say how each element converts, as in `arrval(${name}, arrval(${name}))`");
                return Err(error(span, format!("a list does not convert to `{ty}` elements by itself"))
                    .help(help)
                    .into());
            }
            [] => &implicit,
            [rule] => split_rule(rule).1,
            [_, extra, ..] => {
                let message = format!("C takes a list of `{ty}` here, which has one rule for all elements");
                return Err(error(extra.span, message).help(format!("in that rule, `${name}` is the element")).into());
            }
        };
        let visible = self.variables.len();
        // A NULL in the middle would end the list early, or be followed by C.
        let element = self.element_of(source, &name, "[]", false);
        let measured = std::mem::take(&mut self.measured);
        let fill = self.fill(rule, ty, None);
        self.measured = measured;
        self.variables.truncate(visible);
        Ok(Elements { source, element, stride: self.checker.layout(ty, span)?.size, fill: fill? })
    }

    fn members(&mut self, source: ArraySource, rules: &[syntax::Expr], ty: &Type, span: Span) -> Checked<Fill> {
        let fields = self.checker.record(ty).map_or(&[][..], |record| &record.fields);
        self.counts.entry(source.variable).or_default().1 = true;
        let implicit: Vec<syntax::Expr>;
        let rules = if rules.is_empty() && !source.casts {
            self.check_no_length_follows(fields, ty, span, "arrval($x, strval($text), length = strlen($text))")?;
            implicit = fields
                .iter()
                .filter(|field| is_plain(&field.ty))
                .map(|field| variable_expr(&field.name, span))
                .collect();
            &implicit
        } else {
            rules
        };

        let (visible, mut keys, mut members) = (self.variables.len(), Vec::new(), Vec::<Member>::new());
        let measured = std::mem::replace(&mut self.measured, measured_variables(rules.iter().collect(), &[]));
        for rule in rules {
            let (target, value) = split_rule(rule);
            let mut own_keys = Vec::new();
            for name in keys_of(value).iter().filter_map(|key| key.as_variable()) {
                let known = self.variables[visible..].iter().find(|(other, _)| other == name).map(|(_, key)| *key);
                own_keys.push(known.unwrap_or_else(|| {
                    keys.push(self.element_of(source, name, &format!("[\"{name}\"]"), true));
                    keys[keys.len() - 1]
                }));
            }
            let named = target
                .map(|target| (target.as_name(), target.span))
                .or(keys_of(value).first().map(|key| (key.as_variable(), key.span)));
            let Some((Some(name), name_span)) = named else {
                return Err(error(rule.span, "this rule names no field")
                    .help("write `intval($field)`, or `field = value`")
                    .into());
            };
            let field = fields
                .iter()
                .find(|field| field.name == name)
                .ok_or_else(|| self.unknown_field(ty, name, name_span))?;
            if members.iter().any(|member| member.name == name) {
                return Err(error(name_span, format!("the field `{name}` has two rules")).into());
            }
            let fill = self.fill(value, &field.ty, field.bits)?;
            let start = field.offset * 8 + field.bits.map_or(0, |bits| bits.shift.into());
            let width =
                field.bits.map_or(self.checker.layout(&field.ty, name_span)?.size * 8, |bits| bits.width.into());
            let key = own_keys
                .first()
                .copied()
                .filter(|_| field.in_union || (target.is_none() && own_keys.len() == 1 && !field.ty.is_number()));
            let overlay = (field.in_union && key.is_some()).then_some((start, start + width));
            members.push(Member { name: name.into(), offset: field.offset, fill, key, overlay });
        }
        self.measured = measured;
        self.variables.truncate(visible);
        Ok(Fill::Struct { source, keys, members })
    }

    /// Such a string need not end in a NUL, and a script must not choose its length.
    pub fn check_no_length_follows(&self, fields: &[Field], ty: &Type, span: Span, example: &str) -> Checked<()> {
        let Some([text, length]) =
            fields.windows(2).find(|pair| pair[0].ty.is_c_string() && !pair[0].in_union && pair[1].is_length())
        else {
            return Ok(());
        };
        let message = format!(
            "`{}` in `{ty}` is followed by `{}`, which looks like its length, so it does not convert by itself",
            text.name, length.name
        );
        let example = example.replace("text", "\0").replace("length", &length.name).replace('\0', &text.name);
        Err(error(span, message).help(format!("name the fields, as in `{example}`")).into())
    }
}
