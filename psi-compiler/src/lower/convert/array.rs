//! PHP arrays as structs and as C arrays.

use psi_clang::{Bits, Kind, Type};

use super::members::Missing;
use super::rules::{keys_of, split_rule};
use crate::base::{Span, Topic, error};
use crate::ir::*;
use crate::items::{Checked, Slot};
use crate::lower::builder::unless_null;
use crate::lower::lowering::Lowering;
use crate::syntax::{self, ExprKind as Syntax, Qualifier, ToC};

impl Lowering<'_, '_> {
    /// `arrval($x, rules…)` for a pointer, or for a struct by value.
    pub fn array(
        &mut self,
        variable: VariableId,
        rules: &[syntax::Expr],
        written: &syntax::Expr,
        slot: &Slot,
    ) -> Checked<Expr> {
        let Some(ty) = &slot.ty else {
            let help = format!("say it with a cast, as in `(int *) {}`", self.text(written.span));
            return Err(error(written.span, "nothing says what C type this array becomes").help(help).into());
        };
        let source = ArraySource { variable, casts: written.has(Qualifier::Casting) };
        let target = ty.pointee().unwrap_or(ty);
        if !(ty.is_pointer() || ty.is_record())
            || matches!(target.kind, Kind::Void | Kind::Function(_) | Kind::Unsupported)
        {
            let mismatch = self.mismatch(written.span, "an array", slot);
            let help = target.is_void().then_some("cast it to the pointer that C really expects, as in `(int *) $x`");
            return Err(help.into_iter().fold(mismatch, |mismatch, help| mismatch.help(help)).into());
        }
        let layout = self.items.layout(target, written.span)?;
        if ty.is_pointer() {
            self.check_not_flexible(target, written)?;
        }
        let is_list = ty.is_pointer()
            && (!target.is_record()
                || (rules.is_empty() && self.is_custom_element(target))
                || self.names_element(variable, rules, target)
                || (rules.is_empty() && slot.array.is_some_and(|length| length != Some(1))));
        let value = if is_list {
            let array = self.ir.body.arrays.push(source);
            let (least, is_terminated) = (slot.array.flatten().unwrap_or(0), target.is_pointer());
            let list = self
                .ir
                .provide(ty, Provision::List { array, stride: layout.size, align: layout.align, least, is_terminated });
            let mut steps = vec![Step::Open(array, None)];
            let list = self.ir.define(list, &mut steps);
            steps.push(self.elements(&list, array, rules, target, written.span)?);
            list.after(steps)
        } else {
            let (address, mut steps) = self.ir.temporary(ty, layout);
            steps.extend(self.members(&address, source, rules, target, written.span, Missing::IsZero)?);
            address.after(steps)
        };
        let may_be_null = ty.is_pointer() && self.ir.body.variables[variable].null_is_null();
        Ok(if may_be_null { unless_null(variable, value) } else { value })
    }

    /// A flexible member would have no room, however many elements the other fields promise C.
    pub fn check_not_flexible(&mut self, ty: &Type, written: &syntax::Expr) -> Checked<()> {
        let Some(field) = self.items.flexible_member(ty) else { return Ok(()) };
        if !written.descendants().any(|part| part.as_variable().is_some()) {
            return Ok(());
        }
        let message =
            format!("`{ty}` ends in the flexible array `{}`, for which an array's struct has no room", field.name);
        let mistake =
            error(written.span, message).help("build the struct in a `static inline` C function that allocates enough");
        // ext-psi's files keep loading, as they did there.
        if written.has(Qualifier::Casting) {
            self.items.sink.warn(Topic::FlexibleArray, mistake);
            return Ok(());
        }
        Err(mistake.into())
    }

    /// Whether the rules use `$x` inside its own `arrval`, and not as the name of a field.
    fn names_element(&self, variable: VariableId, rules: &[syntax::Expr], record: &Type) -> bool {
        let name = &self.ir.body.variables[variable].name;
        let [rule] = rules else { return false };
        let is_custom = rule.as_variable().is_some() && self.items.conversion_for(record).is_some();
        let is_struct_rule = is_custom || rule.descendants().any(|part| part.is(ToC::Arrval));
        let is_field = self.items.fields(record).iter().any(|field| field.name == *name);
        keys_of(split_rule(rule).1).iter().any(|key| key.as_variable() == Some(name)) && (is_struct_rule || !is_field)
    }

    /// The steps that write `expr` into the zeroed memory at `address`.
    pub fn fill(&mut self, address: &Expr, expr: &syntax::Expr, ty: &Type, bits: Option<Bits>) -> Checked<Vec<Step>> {
        if let Some(steps) = self.initialize(address, expr, ty, bits)? {
            return Ok(steps);
        }
        let store = |stored| Ok(vec![Step::Store(address.clone(), stored)]);
        if !types::is_aggregate(ty) {
            return store(Stored::Value(self.scalar_for(expr, ty, bits)?, bits));
        }
        if let Some((before, steps)) = self.with_named_operand(expr, |this, expr| this.fill(address, expr, ty, bits))? {
            return Ok([before, steps].concat());
        }
        let size = self.items.layout(ty, expr.span)?.size;
        let (builtin, operand, rules) = match expr.as_to_c() {
            Some((builtin @ (ToC::Arrval | ToC::Strval | ToC::Pathval), [operand, rules @ ..])) => {
                (Some(builtin), operand, rules)
            }
            _ => (None, expr, &[][..]),
        };
        let Some(variable) = self.as_variable(operand)? else {
            return store(Stored::Copy(self.value(expr, &Slot::of(ty))?, size));
        };
        if let Some(applied) = self.custom_for(variable, ty).filter(|_| builtin.is_none()) {
            return self.custom_fill(address, variable, &applied.conversion, expr.span);
        }
        let source = ArraySource { variable, casts: expr.has(Qualifier::Casting) };
        let php = &self.ir.body.variables[variable].hint.ty;
        match (&ty.kind, builtin) {
            (Kind::Array(unit, _), Some(ToC::Strval | ToC::Pathval) | None)
                if unit.is_char() || (unit.is_byte() && (builtin.is_some() || *php == PhpType::String)) =>
            {
                let text = Text {
                    is_path: builtin == Some(ToC::Pathval),
                    nullable: false,
                    ..self.text_of(variable, expr, unit.is_char())
                };
                // C reads a `char[N]` up to its NUL, so that needs room too.
                store(Stored::Chars(text, size.saturating_sub(u64::from(unit.is_char()))))
            }
            (_, Some(ToC::Strval | ToC::Pathval)) => Err(self.mismatch(expr.span, "a string", &Slot::of(ty)).into()),
            _ if !matches!(php, PhpType::Array | PhpType::Mixed) && !source.casts => {
                Err(self.mismatch(expr.span, &self.describe(variable), &Slot::of(ty)).into())
            }
            (Kind::Array(element, length), _) => {
                let array = self.ir.body.arrays.push(source);
                Ok(vec![
                    Step::Open(array, Some(length.unwrap_or(0))),
                    self.elements(address, array, rules, element, expr.span)?,
                ])
            }
            _ => self.members(address, source, rules, ty, expr.span, Missing::IsZero),
        }
    }

    /// A number or a pointer for a place of this type, or for these bits of one.
    pub fn scalar_for(&mut self, expr: &syntax::Expr, ty: &Type, bits: Option<Bits>) -> Checked<Expr> {
        let value = self.value(expr, &Slot::of(ty))?;
        let wraps = expr.has(Qualifier::Wrapping) || matches!(expr.kind, Syntax::Cast(..));
        let Some(bits) = bits.filter(|_| ty.integer().is_some() && !wraps) else { return Ok(value) };
        let own = if let ExprKind::Narrow { value, .. } | ExprKind::Cast(value) = value.kind { *value } else { value };
        self.narrow(own, ty, Some(bits.width), expr)
    }

    /// A value within `source`, visible as `$name` until the enclosing part ends.
    pub fn element_of(&mut self, source: ArraySource, name: &str, step: &str, nullable: bool) -> VariableId {
        let outer = &self.ir.body.variables[source.variable];
        let element = self.ir.body.variables.push(Variable {
            name: name.into(),
            hint: Hint { nullable, ..Hint::of(PhpType::Mixed) },
            source: Source::Element,
            rule: if source.casts { Rule::Cast } else { Rule::Weak },
            path: format!("{}{step}", outer.path),
            // The pass holds what it reads of a local, whose slots may be another's after that.
            memo: if outer.holder == Holder::Local { self.ir.depth.map(Remembered::InPass) } else { outer.memo },
            holder: if outer.is_in_slot() { Holder::Step } else { outer.holder },
            ..outer.clone()
        });
        self.names.variables.push((name.into(), element));
        element
    }

    /// The loop that converts each element into its slot after `start`.
    fn elements(
        &mut self,
        start: &Expr,
        array: ArrayId,
        rules: &[syntax::Expr],
        ty: &Type,
        span: Span,
    ) -> Checked<Step> {
        let source = self.ir.body.arrays[array];
        let name = self.ir.body.variables[source.variable].name.clone();
        let implicit = syntax::Expr::variable(&name, span);
        let is_vague =
            |pointee: &Type| !pointee.is_byte() && !pointee.is_record() && self.items.layout_of(pointee).is_some();
        let is_wide = self.is_ordered() && types::wide_bits(ty).is_some();
        let rule = match rules {
            [] if ty.pointee().is_some_and(is_vague)
                && !is_wide
                && self.items.class_for(ty).is_none()
                && self.items.conversion_for(ty).is_none() =>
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
        let current = self.ir.local();
        let slot = Expr::local(&Type::pointer_to(ty.clone()), current);
        let (element, mut steps) = self.nested(|this| {
            // A NULL in the middle would end the list early, or be followed by C.
            let element = this.element_of(source, &name, "[]", false);
            this.fill(&slot, rule, ty, None).map(|steps| (element, steps))
        })?;
        let stride = self.items.layout(ty, span)?.size;
        let is_plain_int = |value: &Expr| {
            let read = if let ExprKind::Narrow { value, .. } = &value.kind { value } else { value };
            ty.integer().is_some() && matches!(read.kind, ExprKind::Read(variable, Read::Int) if variable == element)
        };
        let has_plain_ints = matches!(&steps[..], [Step::Store(_, Stored::Value(value, None))] if is_plain_int(value));
        if !ty.is_number() && !ty.is_pointer() {
            steps.insert(0, Step::Store(slot, Stored::Zeroes(stride)));
        }
        let slots = Some(Items { start: start.clone(), stride, current });
        Ok(Step::Loop(
            Iteration::Elements { array, element, slots, has_plain_ints: has_plain_ints.then(|| ty.clone()) },
            steps,
        ))
    }
}
