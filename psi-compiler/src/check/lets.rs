//! `let` and `temp`. Each is checked when it is first needed, which is also the order in which they run.

use psi_clang::Type;

use super::context::{Context, Let, LetState, Stage};
use super::externs::Slot;
use super::usage::all_exprs;
use super::{Checked, Stop};
use crate::base::{Span, error, limits};
use crate::model::{Expr, ExprKind, Fill, Step};
use crate::syntax::{self, StatementKind};

impl<'c> Context<'c, '_> {
    pub fn gather_lets(&mut self) {
        for statement in self.statements {
            let StatementKind::Let { name, value, is_temp } = &statement.kind else { continue };
            if self.lets.iter().any(|other| other.name.text == name.text) {
                let twice =
                    error(name.span, format!("`{}` is defined twice", name.text)).help("remove one of the `let`s");
                self.attempt(|_| Err::<(), _>(twice.into()));
            } else {
                self.lets.push(Let {
                    name,
                    value,
                    is_temp: *is_temp,
                    slot: Slot::default(),
                    state: LetState::Unchecked,
                });
            }
        }
    }

    pub fn find_let(&self, name: &str) -> Option<usize> {
        self.lets.iter().position(|definition| definition.name.text == name)
    }

    /// Gives each let that is an argument its parameter's type, unless it has one.
    pub fn type_lets(&mut self, slots: &[Slot], arguments: &[syntax::Expr]) {
        for (slot, argument) in slots.iter().zip(arguments) {
            if let Some(index) = argument.as_name().and_then(|name| self.find_let(name)) {
                let definition = &mut self.lets[index];
                if !definition.is_temp && definition.slot.note.is_none() {
                    definition.slot = slot.clone();
                }
            }
        }
    }

    /// The same for the calls within expressions, where only a value that has no type of its own needs one.
    pub fn type_remaining_lets(&mut self) {
        for expr in all_exprs(self.statements) {
            let syntax::ExprKind::Call(name, arguments) = &expr.kind else { continue };
            let Ok(callee) = self.checker.callee(name) else { continue };
            for (slot, argument) in callee.parameters().iter().zip(arguments) {
                let is_pointer = slot.ty.as_ref().is_some_and(|ty| !ty.is_number());
                let definition =
                    argument.as_name().and_then(|name| self.find_let(name)).map(|index| self.lets[index].value);
                let is_computed = definition
                    .and_then(syntax::Expr::as_call)
                    .is_some_and(|(name, _)| self.checker.is_callable(&name) && name != "calloc");
                if is_pointer && !is_computed {
                    self.type_lets(std::slice::from_ref(slot), std::slice::from_ref(argument));
                }
            }
        }
    }

    pub fn r#let(&mut self, index: usize, used_at: Span) -> Checked<Expr> {
        let Let { name, value, is_temp, .. } = self.lets[index];
        match &self.lets[index].state {
            LetState::Checked(local) => return Ok(local.clone()),
            LetState::Failed => return Err(Stop::Silent),
            LetState::Checking => {
                return Err(error(used_at, format!("`{}` depends on itself", name.text))
                    .help("a `let` can use `$arguments` and other lets, but not its own value")
                    .into());
            }
            LetState::Unchecked => {}
        }
        if self.lets.iter().filter(|definition| matches!(definition.state, LetState::Checking)).count()
            >= limits::NESTING
        {
            return Err(error(used_at, limits::too_deep()).into());
        }

        // Wherever it is first needed, a let sees only the arguments and the other lets.
        self.lets[index].state = LetState::Checking;
        let scopes = std::mem::take(&mut self.scopes);
        let inner = self.variables.split_off(self.signature.parameters.len() + usize::from(self.signature.has_this));
        let (slot, returned) = (self.lets[index].slot.clone(), self.returned.take());
        let local = self.attempt(|context| {
            context.stage = Stage::Before;
            let mut checked = context.value(value, &slot)?;
            if slot.ty.as_ref().and_then(Type::pointee).is_some_and(Type::is_void) {
                checked = with_own_pointer_type(checked);
            }
            if checked.ty.is_void() {
                return Err(error(value.span, format!("`{}` has no value", context.text(value.span))).into());
            }
            if is_temp && (checked.ty.is_record() || matches!(checked.ty.kind, psi_clang::Kind::Array(..))) {
                let layout = context.checker.layout(&checked.ty, value.span)?;
                checked = Expr::new(
                    checked.ty.clone(),
                    ExprKind::Temporary(layout, Some(Box::new(Fill::Copy(checked, layout.size)))),
                );
            }
            Ok(context.bind(checked, Some(value)))
        });
        (self.scopes, self.returned) = (scopes, returned);
        self.variables.extend(inner);
        self.lets[index].state = local.clone().map_or(LetState::Failed, LetState::Checked);
        local.ok_or(Stop::Silent)
    }

    /// Evaluates `value` now, before the call, and returns the local that then holds it.
    pub fn bind(&mut self, value: Expr, written: Option<&syntax::Expr>) -> Expr {
        if matches!(value.kind, ExprKind::Local(_) | ExprKind::Int(_) | ExprKind::Float(_)) {
            return value;
        }
        let origin = written.and_then(|written| self.sole_variable(written));
        let local = self.new_local(self.memory(&value), origin);
        let ty = value.ty.clone();
        self.body.before.push(Step::Bind(local, value));
        Expr::new(ty, ExprKind::Local(local))
    }

    /// `passed` has the lets that the call takes by name.
    pub fn report_unused_lets(&mut self, passed: &[syntax::Expr], parameters: &[Slot]) {
        let used = |name: &str| all_exprs(self.statements).chain(passed).any(|expr| expr.as_name() == Some(name));
        let unused: Vec<_> = self
            .lets
            .iter()
            .filter(|definition| !used(&definition.name.text))
            .map(|definition| definition.name)
            .collect();
        for name in unused {
            let mut unused = error(name.span, format!("`{}` is unused: nothing passes it to C or reads it", name.text));
            unused = parameters
                .first()
                .and_then(|slot| slot.note.as_ref())
                .into_iter()
                .fold(unused, |unused, note| unused.note(note));
            self.attempt(|_| Err::<(), _>(unused.help("pass it to the C function, or remove it").into()));
        }
    }
}

/// `void *` says nothing, so a let for one keeps the type of `(int *) $list` or of `calloc(1, sizeof(T))`.
fn with_own_pointer_type(value: Expr) -> Expr {
    match value.kind {
        ExprKind::Cast(inner) if inner.ty.is_pointer() => *inner,
        ExprKind::Lasting(inner) => {
            let inner = with_own_pointer_type(*inner);
            Expr::new(inner.ty.clone(), ExprKind::Lasting(Box::new(inner)))
        }
        _ => value,
    }
}
