//! Slots and C state.

use crate::base::{error, list};
use crate::ir::*;
use crate::items::{Checked, Stop};
use crate::lower::convert::Want;
use crate::lower::fold::load;
use crate::lower::lowering::Lowering;
use crate::syntax::{self, ExprKind as Syntax, Name};

impl Lowering<'_, '_> {
    /// The type of a `$variable`, a slot or a private function's result.
    pub fn declared_hint(&self, expr: &syntax::Expr) -> Option<&Hint> {
        if let Some(name) = expr.as_variable() {
            return Some(&self.ir.body.variables[self.find_variable(name, expr.span).ok()?].hint);
        }
        let private = expr.as_call().and_then(|call| self.items.privates.get(&call.name.text)?.as_ref());
        private.map(|private| &private.signature.result).or_else(|| Some(self.find_slot(expr)?.1))
    }

    /// Those of another block's class are its own.
    fn members_of(&self, handle: &syntax::Expr) -> Option<&Members> {
        Some(&self.items.block.classes[self.declared_hint(handle)?.ty.class()?.id?].members)
    }

    fn find_slot(&self, expr: &syntax::Expr) -> Option<(usize, &Hint)> {
        let (slots, name) = match &expr.kind {
            Syntax::RequestSlot(name) => (&self.items.block.slots, name),
            Syntax::Field(base, name) => (&self.members_of(base)?.slots, &name.text),
            _ => return None,
        };
        slots.iter().enumerate().find(|(_, slot)| slot.name == *name).map(|(index, slot)| (index, &slot.ty))
    }

    pub fn is_slot(&self, expr: &syntax::Expr) -> bool {
        self.find_slot(expr).is_some()
    }

    /// The steps find its owner.
    fn slot_place(&mut self, slot: &syntax::Expr) -> Checked<(Vec<Step>, SlotPlace, Hint)> {
        let (index, hint) = self.find_slot(slot).map(|(index, hint)| (index, hint.clone())).ok_or(Stop::Silent)?;
        let Syntax::Field(base, _) = &slot.kind else {
            return Ok((Vec::new(), SlotPlace { owner: None, index }, hint));
        };
        let (steps, owner) = self.php_value(base)?;
        Ok((steps, SlotPlace { owner: Some(owner), index }, hint))
    }

    /// Whatever its type, it is null until it is assigned.
    pub fn read_slot(&mut self, slot: &syntax::Expr) -> Checked<(Vec<Step>, VariableId)> {
        let (mut steps, place, hint) = self.slot_place(slot)?;
        let variable = self.step_variable(slot.span, hint, Rule::Weak);
        let own = &mut self.ir.body.variables[variable];
        (own.holder, own.hint.nullable) = (Holder::Slot { is_nullable: own.hint.allows_null() }, true);
        steps.push(Step::Slot(place, SlotUse::Read { variable, is_brief: false }));
        Ok((steps, variable))
    }

    /// `slot = written`.
    pub fn assign_slot(&mut self, slot: &syntax::Expr, written: &syntax::Expr) -> Checked<Step> {
        let (hint, name) = (self.find_slot(slot).ok_or(Stop::Silent)?.1.clone(), format!("`{}`", self.text(slot.span)));
        let hint = Hint { nullable: hint.nullable || matches!(written.kind, Syntax::Null), ..hint };
        let (steps, value) = match hint.ty {
            PhpType::Callable => self.callable_for_slot(written, &name)?,
            _ => {
                let mut values = Values::default();
                self.add_value(&mut values, written, |out| Want::typed(out, hint.clone(), &name))?;
                let variable = self.step_variable(written.span, hint, Rule::Weak);
                (vec![Step::Produce(variable, values)], variable)
            }
        };
        let (more, place, _) = self.slot_place(slot)?;
        Ok(Step::Block([steps, more, vec![Step::Slot(place, SlotUse::Assign { value, is_shared: false })]].concat()))
    }

    /// A variable is taken as it is, along with what it has been resolved to.
    fn callable_for_slot(&mut self, written: &syntax::Expr, slot: &str) -> Checked<(Vec<Step>, VariableId)> {
        let (steps, variable) = self.php_value(written)?;
        if matches!(self.ir.body.variables[variable].hint.ty, PhpType::Bool | PhpType::Int | PhpType::Float) {
            return Err(
                error(written.span, format!("{slot} takes a `callable`, not {}", self.describe(variable))).into()
            );
        }
        Ok((steps, variable))
    }

    /// `slot[key] = …`, or `.=` if it `appends`. `own` is the type that this gives the whole.
    pub fn change_slot(&mut self, slot: &syntax::Expr, values: Values, appends: bool, own: &Hint) -> Checked<Step> {
        let ((mut steps, place, hint), name) = (self.slot_place(slot)?, self.text(slot.span));
        if !hint.includes(own) {
            return Err(error(
                slot.span,
                format!("this gives `{name}` the type `{own}`, but it is declared as `{hint}`"),
            )
            .into());
        }
        steps.push(Step::Slot(place, SlotUse::Change { values, appends, name }));
        Ok(Step::Block(steps))
    }

    /// `None` if `base` has no C state of this name.
    pub fn c_state(&mut self, base: &syntax::Expr, name: &Name) -> Checked<Option<Expr>> {
        let found = self.members_of(base).and_then(|members| members.state.iter().find(|(own, ..)| *own == name.text));
        let Some((_, ty, offset)) = found.cloned() else { return Ok(None) };
        let (steps, handle) = self.php_value(base)?;
        let pointer = psi_clang::Type::pointer_to(ty.clone());
        let parts = [self.ir.provide(&pointer, Provision::State(handle)), Expr::int(offset)];
        Ok(Some(load(Expr::new(pointer, ExprKind::Offset(Box::new(parts))).after(steps), &ty)))
    }

    /// In place of `unknown`, the error for a name that is no field of `base`, if its class has members.
    pub fn about_members(&self, unknown: Stop, base: &syntax::Expr, Name { text: name, span }: &Name) -> Stop {
        let Some(members) = self.members_of(base) else { return unknown };
        if self.items.is_broken_member(name) {
            return Stop::Silent;
        }
        let id = self.declared_hint(base).and_then(|hint| hint.ty.class()?.id);
        if id.is_some_and(|id| self.items.for_scripts.contains(&(id, name.clone()))) {
            let public = error(*span, format!("`{name}` is a property or a method, which only scripts can use"));
            return public.help("write out what it does, or move that to a private function").into();
        }
        let own = members.slots.iter().map(|slot| &slot.name).chain(members.state.iter().map(|(name, ..)| name));
        let class = id.map(|id| &self.items.block.classes[id]);
        let Some(class) = class.filter(|_| own.clone().next().is_some()) else { return unknown };
        let fields = class.c_type.pointee().map_or(&[][..], |record| self.items.fields(record));
        let all = own.clone().chain(fields.iter().map(|field| &field.name));
        let help = format!("its private members are {}", list(own, "and"));
        error(*span, format!("`{}` has no slot, C state or field `{name}`", class.name.text))
            .suggest(name, all, help)
            .into()
    }
}
