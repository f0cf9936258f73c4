//! Handles, in both directions.

use psi_clang::Type;

use super::want::Want;
use crate::base::{Span, error};
use crate::ir::types::compatible;
use crate::ir::*;
use crate::items::{Checked, Slot};
use crate::lower::fold::cast;
use crate::lower::lowering::{Lowering, Stage};
use crate::syntax::{self, ToPhp};

impl Lowering<'_, '_> {
    /// `objval($x)`, or `take($x)` with its span.
    pub fn handle(&mut self, variable: VariableId, taken: Option<Span>, span: Span, slot: &Slot) -> Checked<Expr> {
        let class = self.ir.body.variables[variable].hint.ty.class().cloned();
        if taken.is_some() && self.items.block.is_vector(&self.ir.body.variables[variable].hint.ty) {
            return Err(error(span, "C cannot take a vector, whose memory is PHP's")
                .help("pass it without `take`")
                .into());
        }
        let mut own = class.as_ref().and_then(|class| class.id).map(|id| self.items.block.classes[id].c_type.clone());
        if let Some(ty) = &slot.ty
            && !own.as_ref().map_or(ty.is_pointer() && ty.callback().is_none(), |own| compatible(own, ty))
        {
            if !class.is_some_and(|class| self.ancestor_wraps(&class, ty, span)) {
                let wraps = own.map(|own| format!(", which wraps a `{own}`")).unwrap_or_default();
                return Err(self.mismatch(span, &format!("{}{wraps}", self.describe(variable)), slot).into());
            }
            own = Some(ty.clone());
        }
        let pointer = self.ir.provide(&own.unwrap_or_else(types::void_pointer), Provision::Handle(variable, taken));
        Ok(pointer.after(self.check_of_room(variable, slot).into_iter().collect()))
    }

    /// Whether a class of this block extends one for that type. Of another block's, rustc must say.
    fn ancestor_wraps(&mut self, class: &ClassRef, ty: &Type, span: Span) -> bool {
        let Some(id) = class.id.filter(|_| ty.is_pointer() && ty.callback().is_none()) else { return false };
        if self.items.block.ancestry(id).any(|ancestor| compatible(&ancestor.c_type, ty)) {
            return true;
        }
        let foreign = self.items.block.first_foreign(class).cloned();
        foreign.inspect(|foreign| self.items.expect_to_wrap(foreign, Expected::ConvertsTo, ty, span)).is_some()
    }

    /// The pointer of a handle whose type is not known here, on its way to a `to`. Only a cast skips this check.
    pub fn typed_handle(&mut self, pointer: Expr, to: &Type, span: Span) -> Expr {
        let is_untyped = |ty: &Type| ty.pointee().is_none_or(Type::is_void);
        if !is_untyped(&pointer.ty) || is_untyped(to) || matches!(pointer.kind, ExprKind::Cast(_)) {
            return pointer;
        }
        if let ExprKind::Conditional(parts) = pointer.kind {
            let [condition, then, otherwise] = *parts;
            let [then, otherwise] = [then, otherwise].map(|branch| self.typed_handle(branch, to, span));
            return Expr::new(pointer.ty, ExprKind::Conditional(Box::new([condition, then, otherwise])));
        }
        let Some(Provision::Handle(variable, _)) = self.ir.provision(&pointer) else { return pointer };
        let PhpType::Class(class) = &self.ir.body.variables[variable].hint.ty else {
            return pointer.after(vec![Step::Evaluate(Expr::read(variable, Read::Fits(to.clone())))]);
        };
        if class.id.is_none() {
            self.items.expect_to_wrap(class, Expected::ConvertsTo, to, span);
        }
        pointer
    }

    pub fn take(&mut self, variable: VariableId, span: Span, slot: &Slot) -> Checked<Expr> {
        if self.stage == Stage::Callback {
            return Err(error(span, "a callback cannot `take` a handle, which C may still be using")
                .help("take it once C has returned; or, if C frees it by itself, write `take($x);` as a statement")
                .into());
        }
        let own = &self.ir.body.variables[variable];
        if self.stage != Stage::Before
            || !(own.hint.ty.is_handle() || (self.is_ordered() && own.hint.ty == PhpType::Mixed))
        {
            return Err(error(span, "`take` is for a handle argument that is passed to the C function of `return`")
                .help("move it there, or make the body `do { … }`, which can have many calls")
                .into());
        }
        self.ir.call_site_uses += usize::from(!self.is_ordered());
        self.handle(variable, Some(span), span, slot)
    }

    pub fn owner(&mut self, builtin: impl std::fmt::Display, expr: &syntax::Expr) -> Checked<VariableId> {
        let variable = self.variable(builtin, expr)?;
        let Variable { hint, source, .. } = &self.ir.body.variables[variable];
        // The run time checks an element.
        if hint.ty.is_handle() || (self.is_ordered() && *source == Source::Element) {
            return Ok(variable);
        }
        Err(error(expr.span, format!("an owner must be a handle, not {}", self.describe(variable))).into())
    }

    /// `to_object(p, $parent…)` and `to_view(p, $owner)`.
    pub fn new_handle(
        &mut self,
        builtin: ToPhp,
        value: Expr,
        owners: &[syntax::Expr],
        span: Span,
        want: &Want,
    ) -> Checked<Output> {
        if let Some(class) = self.class_with_struct(&value.ty, want).filter(|_| builtin == ToPhp::Object) {
            self.ir.claim(&value, span, ClaimKind::Assigned { address: None, target: span, lent_for: None });
            let parents = owners.iter().map(|owner| self.owner(builtin, owner)).collect::<Checked<_>>()?;
            let (class, role, inherits, adoption) = (Some(class), Role::Owner, Vec::new(), Adoption::OnTheSpot);
            return Ok(Output::Handle(NewHandle { class, role, parents, inherits, pointer: value, adoption }));
        }
        // `to_object(*fopen)` names the object, and means its address.
        let pointer = match (&value.kind, value.ty.is_record()) {
            (ExprKind::Load(address, None), true) => (**address).clone(),
            (_, true) => cast(value.clone(), &Type::pointer_to(value.ty)),
            (_, false) => value,
        };
        if !pointer.ty.is_pointer() {
            return Err(error(span, format!("`{builtin}` takes a pointer, not `{}`", pointer.ty)).into());
        }
        let class = match &want.hint.ty {
            PhpType::Class(class) => Some(self.items.subclass_for(&pointer.ty, class)),
            ty => self.items.class_for(&pointer.ty).filter(|_| *ty != PhpType::Object),
        };
        let owns = builtin == ToPhp::Object;
        let is_loan = !owns && owners.is_empty() && self.stage == Stage::Callback;
        // A loan ends with its callback, and so before any memory of the call.
        if !is_loan {
            self.ir.claim(&pointer, span, ClaimKind::Wrapped { owned_by: class.clone().filter(|_| owns) });
        }
        class.iter().try_for_each(|class| self.check_wraps(class, &pointer.ty, span))?;
        let role = match (owns, owners.len()) {
            (true, _) => Role::Owner,
            _ if is_loan => Role::Loan,
            (false, 1) => Role::View,
            _ => {
                let help = "write `to_view(pointer, $owner)`";
                return Err(error(span, "`to_view` takes a pointer and the handle that owns it").help(help).into());
            }
        };
        let parents = owners.iter().map(|owner| self.owner(builtin, owner)).collect::<Checked<_>>()?;
        let pointer = self.followed(pointer, span);
        Ok(Output::Handle(NewHandle {
            class,
            role,
            parents,
            inherits: Vec::new(),
            pointer,
            adoption: Adoption::OnTheSpot,
        }))
    }

    /// `to_object(p);`, which runs a class's `free`, where only the return type tells the class. `None` for all else.
    pub fn dropped_handle(&mut self, statement: &syntax::Expr) -> Checked<Option<Step>> {
        let Some((ToPhp::Object, [local])) = statement.as_to_php() else { return Ok(None) };
        let (Some(class), Some(_)) = (self.signature.result.ty.class().cloned(), local.as_name()) else {
            return Ok(None);
        };
        let ty = self.operand(local)?.ty;
        let is_for_it = |id: ClassId| types::identity(&self.items.block.classes[id].c_type) == types::identity(&ty);
        if !class.id.is_some_and(is_for_it) || self.items.class_for(&ty).is_some() {
            return Ok(None);
        }
        let (hint, mut values) = (Hint { nullable: true, ..Hint::of(PhpType::Class(class)) }, Values::default());
        self.add_value(&mut values, statement, |out| Want::typed(out, hint.clone(), "the handle"))?;
        Ok(Some(Step::Produce(self.step_variable(statement.span, hint, Rule::Cast), values)))
    }

    pub fn check_wraps(&mut self, class: &ClassRef, ty: &Type, span: Span) -> Checked<()> {
        match class.id.map(|id| &self.items.block.classes[id].c_type) {
            Some(_) if self.items.block.is_vector(&PhpType::Class(class.clone())) => {
                let help = format!(
                    "make one with `new {}(count)`, and let C fill it",
                    self.items.as_written(&class.name, &self.signature.name)
                );
                return Err(error(span, "a pointer cannot become a vector, whose memory is PHP's").help(help).into());
            }
            Some(wrapped) if !compatible(ty, wrapped) => {
                return Err(error(span, format!("`{}` wraps a `{wrapped}`, not a `{ty}`", class.name)).into());
            }
            Some(_) => {}
            None => self.items.expect_to_wrap(class, Expected::Wraps, ty, span),
        }
        Ok(())
    }

    /// The wanted class, if a struct of this type lives in its objects.
    fn class_with_struct(&self, ty: &Type, want: &Want) -> Option<ClassRef> {
        let pointer = Type::pointer_to(ty.clone());
        let class = want.hint.ty.class().cloned().or_else(|| self.items.class_for(&pointer))?;
        let Class { c_type, members, .. } = &self.items.block.classes[class.id?];
        (members.has_struct && types::identity(c_type) == types::identity(&pointer)).then_some(class)
    }

    /// A pointer that becomes a handle without a word about who owns it.
    pub fn implicit_handle(&mut self, pointer: Expr, span: Span, want: &Want) -> Checked<Output> {
        if self.class_with_struct(&pointer.ty, want).is_some() {
            return self.new_handle(ToPhp::Object, pointer, &[], span, want);
        }
        let has_class =
            want.hint.ty != PhpType::Object
                && (want.hint.ty.is_handle()
                    || self.items.block.classes.iter().any(|class| {
                        types::identity(&class.c_type) == types::identity(&pointer.ty) && !class.is_vector()
                    }));
        if self.is_ordered() && !want.is_result() && has_class {
            let (text, help) = (
                self.text(span),
                "write `to_object(…)` if the new handle frees it, `to_view(…, $owner)` if not, or `to_known(…)` for one that exists",
            );
            return Err(error(span, format!("nothing says who owns `{text}`: it needs `to_object` or `to_view`"))
                .help(help)
                .into());
        }
        if self.stage == Stage::Callback {
            return self.new_handle(ToPhp::View, pointer, &[], span, want);
        }
        if self.signature.has_this
            || self.signature.parameters.iter().any(|p| p.ty.ty.is_handle() && p.passing != Passing::Out)
        {
            let help = "write `to_object(…)` if the new handle frees it, naming any parents that must outlive it, or `to_view(…, $owner)` if not";
            return Err(error(
                span,
                "this function takes and returns handles, so it must say who owns the result: `to_object` or `to_view`",
            )
            .help(help)
            .into());
        }
        self.new_handle(ToPhp::Object, pointer, &[], span, want)
    }
}
