//! Handles, in both directions.

use psi_clang::Type;

use super::Checked;
use super::context::{Context, Memory, Stage};
use super::externs::Slot;
use super::output::Want;
use super::pointer::compatible;
use crate::base::{Span, error};
use crate::model::{ClassRef, Expr, ExprKind, NewHandle, Output, PhpType, Role, Source, VariableId, types};
use crate::syntax;

impl Context<'_, '_> {
    /// The only class of this block that wraps this pointer type.
    pub fn class_for(&self, ty: &Type) -> Option<ClassRef> {
        let wraps = |index: &usize| types::identity(&self.checker.block.classes[*index].c_type) == types::identity(ty);
        let mut classes = (0..self.checker.block.classes.len()).filter(wraps);
        let is_typed = ty.pointee().is_some_and(|pointee| !pointee.is_void());
        classes.next().filter(|_| is_typed && classes.next().is_none()).map(|index| self.checker.class_ref(index))
    }

    /// `objval($x)`.
    pub fn handle(&mut self, variable: VariableId, span: Span, slot: &Slot) -> Checked<Expr> {
        let own = match &self.body.variables[variable].hint.ty {
            PhpType::Class(ClassRef { index: Some(index), .. }) => {
                Some(self.checker.block.classes[*index].c_type.clone())
            }
            _ => None,
        };
        let ty = slot.ty.clone().or(own.clone()).unwrap_or_else(types::void_pointer);
        if !ty.is_pointer()
            || ty.callback().is_some() && own.is_none()
            || own.as_ref().is_some_and(|own| !compatible(own, &ty))
        {
            let wraps = own.map(|own| format!(", which wraps a `{own}`")).unwrap_or_default();
            return Err(self.mismatch(span, &format!("{}{wraps}", self.describe(variable)), slot).into());
        }
        let checked = own.is_none() && !ty.pointee().is_some_and(Type::is_void);
        Ok(Expr::new(ty, ExprKind::Handle { variable, checked }))
    }

    pub fn take(&mut self, variable: VariableId, span: Span, slot: &Slot) -> Checked<Expr> {
        let info = &self.body.variables[variable];
        if self.stage != Stage::Before || !info.hint.ty.is_handle() || info.source == Source::Keeper {
            return Err(error(span, "`take` is for a handle argument that is passed to the C function of `return`")
                .help("move it there, or wrap the C calls in one `static inline` function")
                .into());
        }
        if self.body.taken.contains(&variable) {
            return Err(error(span, format!("`${}` is taken twice", info.name)).into());
        }
        self.body.taken.push(variable);
        self.handle(variable, span, slot)
    }

    pub fn keep(
        &mut self,
        variable: VariableId,
        owner: &syntax::Expr,
        written: &syntax::Expr,
        slot: &Slot,
    ) -> Checked<Expr> {
        let owner = self.owner("keep", owner)?;
        if self.body.variables[variable].hint.ty != PhpType::Callable {
            return self.string(variable, written, slot, false, Some(owner));
        }
        Ok(Expr::new(types::void_pointer(), ExprKind::KeptCallable { callable: variable, owner }))
    }

    pub fn owner(&mut self, function: &str, expr: &syntax::Expr) -> Checked<VariableId> {
        let variable = self.variable(function, expr)?;
        if self.body.variables[variable].hint.ty.is_handle() {
            return Ok(variable);
        }
        Err(error(expr.span, format!("an owner must be a handle, not {}", self.describe(variable))).into())
    }

    /// `to_object(p, $parent…)` and `to_view(p, $owner)`.
    pub fn new_handle(
        &mut self,
        pointer: Expr,
        owners: &[syntax::Expr],
        owns: bool,
        span: Span,
        want: &Want,
    ) -> Checked<Output> {
        let function = if owns { "to_object" } else { "to_view" };
        // `to_object(*fopen)` names the object, and means its address.
        let pointer = match pointer.kind {
            ExprKind::Load(address, None) if pointer.ty.is_record() => *address,
            _ if pointer.ty.is_record() => super::convert::cast(pointer.clone(), &Type::pointer_to(pointer.ty)),
            _ => pointer,
        };
        if !pointer.ty.is_pointer() {
            return Err(error(span, format!("`{function}` takes a pointer, not `{}`", pointer.ty)).into());
        }
        if matches!(
            self.memory(&pointer),
            Memory::Scratch | Memory::Buffer | Memory::Temporary { .. } | Memory::PhpString { .. }
        ) {
            let help = "a handle needs memory that C has allocated; for an out-parameter `p`, write `*p`";
            return Err(error(span, "this handle would point to memory that is gone after the call").help(help).into());
        }
        let class = match &want.hint.ty {
            PhpType::Class(class) => Some(class.clone()),
            PhpType::Object => None,
            _ => self.class_for(&pointer.ty),
        };
        if let Some(index) = class.as_ref().and_then(|class| class.index) {
            let class = &self.checker.block.classes[index];
            if !compatible(&pointer.ty, &class.c_type) {
                return Err(error(
                    span,
                    format!("`{}` wraps a `{}`, not a `{}`", class.name.text, class.c_type, pointer.ty),
                )
                .into());
            }
            if owns && class.free.is_some() && self.memory(&pointer) == Memory::Handle {
                return Err(error(span, "this pointer has a handle already, and two would free it twice")
                    .help("use `to_view`")
                    .into());
            }
        }
        let role = match (owns, owners.len(), self.stage) {
            (true, ..) => Role::Owner,
            (false, 0, Stage::Callback { .. }) => Role::Loan,
            (false, 1, _) => Role::View,
            _ => {
                return Err(error(span, "`to_view` takes a pointer and the handle that owns it")
                    .help("write `to_view(pointer, $owner)`")
                    .into());
            }
        };
        let parents = owners.iter().map(|owner| self.owner(function, owner)).collect::<Checked<_>>()?;
        self.body.has_anonymous_handles |= class.is_none();
        let handle = NewHandle { pointer: self.followed(pointer, span), class, role, parents };
        // What cannot fail is adopted right after the call, so that it is freed whatever is thrown.
        if self.stage == Stage::After && want.is_outermost && handle.pointer.only_reads() {
            self.body.prepared.push(handle);
            return Ok(Output::Prepared(self.body.prepared.len() - 1));
        }
        Ok(Output::Handle(handle))
    }

    /// A pointer that becomes a handle without a word about who owns it.
    pub fn implicit_handle(&mut self, pointer: Expr, span: Span, want: &Want) -> Checked<Output> {
        if matches!(self.stage, Stage::Callback { .. }) {
            return self.new_handle(pointer, &[], false, span, want);
        }
        if self.signature.has_this
            || self.signature.parameters.iter().any(|p| p.ty.ty.is_handle() && p.passing != crate::model::Passing::Out)
        {
            let help = "write `as to_object(…)` if the new handle frees it, naming any parents that must outlive it, or `as to_view(…, $owner)` if not";
            return Err(error(
                span,
                "this function takes and returns handles, so it must say who owns the result: `to_object` or `to_view`",
            )
            .help(help)
            .into());
        }
        self.new_handle(pointer, &[], true, span, want)
    }
}
