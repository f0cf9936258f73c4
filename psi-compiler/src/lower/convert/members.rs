//! An array's keys as a struct's fields.

use psi_clang::{Field, Type};

use super::rules::{keys_of, split_rule};
use crate::base::{Span, Topic, error};
use crate::ir::*;
use crate::items::Checked;
use crate::lower::fold::{self, field_address};
use crate::lower::lowering::Lowering;
use crate::syntax::{self, ToC};

/// What becomes of a field whose key is missing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Missing {
    IsZero,
    Stays,
}

impl Lowering<'_, '_> {
    /// `overlay(p, $array, rules…)`, whose value is `p`.
    pub fn overlay(&mut self, target: &syntax::Expr, array: &syntax::Expr, rules: &[syntax::Expr]) -> Checked<Expr> {
        let pointer = self.operand(target)?;
        let Some(record) = pointer.ty.pointee().filter(|pointee| pointee.is_record() && !pointee.is_const).cloned()
        else {
            let wrong = error(
                target.span,
                format!("`overlay` takes a pointer to a struct that can be changed, not `{}`", pointer.ty),
            );
            return Err(if pointer.ty.is_record() {
                wrong.help(format!("write `&{}`", self.text(target.span)))
            } else {
                wrong
            }
            .into());
        };
        self.items.layout(&record, target.span)?;
        let mut steps = Vec::new();
        let address = self.ir.define(self.followed(pointer, target.span), &mut steps);
        let (before, stores) = self.with_variable(array, |this, written| {
            let variable = this.variable(ToC::Overlay, written)?;
            if !matches!(this.ir.body.variables[variable].hint.ty, PhpType::Array | PhpType::Mixed) {
                return Err(
                    error(written.span, format!("`overlay` takes an array, not {}", this.describe(variable))).into()
                );
            }
            this.members(&address, ArraySource { variable, casts: false }, rules, &record, written.span, Missing::Stays)
        })?;
        for step in Node::Block(&stores).steps() {
            if let Step::Store(_, stored) = step {
                self.claim_store(&address, stored, target.span, array.span);
            }
        }
        Ok(address.after([steps, before, stores].concat()))
    }

    /// Fills a field that may hold something. A struct in it keeps what its own keys leave out.
    fn overwrite(&mut self, address: &Expr, rule: &syntax::Expr, field: &Field) -> Checked<Vec<Step>> {
        let (operand, rules) = match rule.as_to_c() {
            Some((ToC::Arrval, [operand, rules @ ..])) => (operand, rules),
            _ => (rule, &[][..]),
        };
        let is_bare = rule.as_variable().is_some();
        if let Some(variable) = self.as_variable(operand)?.filter(|_| field.ty.is_record())
            && !(is_bare && self.custom_for(variable, &field.ty).is_some())
        {
            return self.members(
                address,
                ArraySource { variable, casts: false },
                rules,
                &field.ty,
                rule.span,
                Missing::Stays,
            );
        }
        let size = types::is_aggregate(&field.ty).then(|| self.items.layout(&field.ty, rule.span)).transpose()?;
        let zeroes = size.map(|layout| Step::Store(address.clone(), Stored::Zeroes(layout.size)));
        Ok(zeroes.into_iter().chain(self.fill(address, rule, &field.ty, field.bits)?).collect())
    }

    pub fn members(
        &mut self,
        address: &Expr,
        source: ArraySource,
        rules: &[syntax::Expr],
        ty: &Type,
        span: Span,
        missing: Missing,
    ) -> Checked<Vec<Step>> {
        if !rules.is_empty() || source.casts {
            rules.iter().filter(|_| !source.casts).for_each(|rule| self.warn_of_hidden_arguments(source, rule));
            return self.nested(|this| this.ruled_members(address, source, rules, ty, missing));
        }
        let fields = self.items.fields(ty);
        self.check_no_length_follows(fields, ty, span, |text, length| {
            let array = &self.ir.body.variables[source.variable].name;
            [format!("{length} = strlen(${text})"), format!("intval(${length})")]
                .map(|rule| format!("arrval(${array}, strval(${text}), {rule})"))
        })?;
        let plain = self.crossing(fields, |conversion| conversion.from.is_some()).into_iter();
        let rules: Vec<_> = plain.map(|field| syntax::Expr::variable(&field.name, span)).collect();
        self.nested(|this| this.ruled_members(address, source, &rules, ty, missing))
    }

    fn warn_of_hidden_arguments(&mut self, source: ArraySource, rule: &syntax::Expr) {
        let array = &self.ir.body.variables[source.variable];
        let root = &self.ir.body.variables[array.root].name;
        for key in keys_of(split_rule(rule).1) {
            let is_argument =
                |name: &&str| self.signature.parameters.iter().any(|parameter| parameter.name.text == *name);
            let Some(name) = key
                .as_variable()
                .filter(|name| name != root && (is_argument(name) || (*name == "this" && self.signature.has_this)))
            else {
                continue;
            };
            let hidden = error(
                key.span,
                format!("within this rule, `${name}` is the key \"{name}\", and hides the argument `${name}`"),
            );
            let help = format!(
                "for the argument, write `let value = ${name};` and use `value` here; for the key, rename the argument"
            );
            self.items.sink.warn(Topic::HiddenArgument, hidden.help(help));
        }
    }

    fn ruled_members(
        &mut self,
        address: &Expr,
        source: ArraySource,
        rules: &[syntax::Expr],
        ty: &Type,
        missing: Missing,
    ) -> Checked<Vec<Step>> {
        let (mut keys, mut overlays, mut filled, mut stores) =
            (Vec::<VariableId>::new(), Vec::new(), Vec::new(), Vec::new());
        for rule in rules {
            let (target, value) = split_rule(rule);
            let mut own_keys = Vec::new();
            for name in keys_of(value).iter().filter_map(|key| key.as_variable()) {
                let known = keys.iter().copied().find(|&key| self.ir.body.variables[key].name == name);
                let key = known.unwrap_or_else(|| self.element_of(source, name, &format!("[\"{name}\"]"), true));
                keys.extend(known.is_none().then_some(key));
                own_keys.push(key);
            }
            let named = target.map(|target| (target.as_name(), target.span));
            let Some((Some(name), span)) = named.or(keys_of(value).first().map(|key| (key.as_variable(), key.span)))
            else {
                return Err(error(rule.span, "this rule names no field")
                    .help("write `intval($field)`, or `field = value`")
                    .into());
            };
            let field = self
                .items
                .fields(ty)
                .iter()
                .find(|field| field.name == name)
                .ok_or_else(|| self.unknown_field(ty, name, span))?;
            if filled.contains(&name) {
                return Err(error(span, format!("the field `{name}` has two rules")).into());
            }
            filled.push(name);

            let steps = match missing {
                Missing::IsZero => self.fill(&field_address(address.clone(), field), value, &field.ty, field.bits)?,
                Missing::Stays => self.overwrite(&field_address(address.clone(), field), value, field)?,
            };
            // Without its key, such a member stays as it is.
            let is_optional = missing == Missing::Stays
                || field.in_union
                || (target.is_none() && own_keys.len() == 1 && !field.ty.is_number());
            let Some(&key) = own_keys.first().filter(|_| is_optional) else {
                stores.extend(steps);
                continue;
            };
            let deciding = own_keys.iter().take(if missing == Missing::Stays { usize::MAX } else { 1 });
            let is_present = deciding.map(|&key| Expr::read(key, Read::IsPresent)).reduce(fold::or);
            stores.extend(is_present.map(|is_present| Step::only_if(is_present, steps)));
            if field.in_union {
                let start = field.offset * 8 + field.bits.map_or(0, |bits| bits.shift.into());
                let width = field.bits.map_or(self.items.layout(&field.ty, span)?.size * 8, |bits| bits.width.into());
                overlays.push(Overlay { key, name: name.into(), bits: start..start + width });
            }
        }
        let array = self.ir.body.arrays.push(source);
        Ok([Step::Open(array, None), Step::Unpack { array, keys, overlays }].into_iter().chain(stores).collect())
    }

    /// Such a string need not end in a NUL, and a script must not choose its length. But the name is only a hint, so
    /// `readings` gives the rules for a length, and those for any other number.
    pub fn check_no_length_follows(
        &self,
        fields: &[Field],
        ty: &Type,
        span: Span,
        readings: impl FnOnce(&str, &str) -> [String; 2],
    ) -> Checked<()> {
        let Some([Field { name: text, .. }, Field { name: length, .. }]) =
            fields.windows(2).find(|pair| pair[0].ty.is_c_string() && !pair[0].in_union && pair[1].is_length())
        else {
            return Ok(());
        };
        let message = format!(
            "`{text}` in `{ty}` is followed by `{length}`, which may be its length, so it does not convert by itself"
        );
        let [counted, unrelated] = readings(text, length);
        Err(error(span, message)
            .help(format!("if `{length}` counts its bytes, name the fields as in `{counted}`"))
            .help(format!("if `{text}` ends in a NUL, name them as in `{unrelated}`"))
            .into())
    }
}
