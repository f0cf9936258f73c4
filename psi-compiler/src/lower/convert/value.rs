//! PHP to C: the values whose meaning depends on the C type that is expected.

use psi_clang::{Kind, Type};

use super::text::takes_bytes;
use crate::base::error;
use crate::ir::*;
use crate::items::{Checked, Slot};
use crate::lower::builder::as_unless_null;
use crate::lower::fold::cast;
use crate::lower::lowering::Lowering;
use crate::syntax::{self, Builtin, ExprKind as Syntax, Name, Qualifier, ToC, TypeTest, UnaryOp};

impl Lowering<'_, '_> {
    /// A value of the slot's type, or of its own if the slot has none.
    pub fn value(&mut self, expr: &syntax::Expr, slot: &Slot) -> Checked<Expr> {
        if let Some((steps, value)) = self.with_named_operand(expr, |this, expr| this.value(expr, slot))? {
            return Ok(value.after(steps));
        }
        if slot.ty.as_ref().is_some_and(Type::is_floating)
            && let Some((steps, value)) = self.with_number_types(expr, |this, expr| this.value(expr, slot))?
        {
            return Ok(value.after(steps));
        }
        let value = match &expr.kind {
            Syntax::Qualified(Qualifier::Lasting, inner) => {
                return self.in_region(Region::Request, |this| this.value(inner, slot));
            }
            Syntax::Qualified(Qualifier::Latest, inner) => {
                return self.in_region(Region::Latest, |this| this.value(inner, slot));
            }
            Syntax::Qualified(Qualifier::NeverNull, inner) => {
                let Syntax::Callback(callback) = &inner.kind else { return self.value(inner, slot) };
                let value = self.callback(callback, slot, expr.span)?;
                as_unless_null(&value).map_or(&value, |(_, pointer)| pointer).clone()
            }
            Syntax::Qualified(Qualifier::Wrapping, inner) => match slot.ty.as_ref().filter(|ty| ty.is_number()) {
                Some(ty) => {
                    let value = self.number_for(inner, ty)?;
                    if value.ty.is_number() { cast(value, ty) } else { value }
                }
                None => return self.value(inner, slot),
            },
            Syntax::Conditional(parts) => self.conditional(parts, slot, expr.span)?,
            Syntax::Coalesce(parts) => self.coalesce(parts, slot, expr.span)?,
            Syntax::Match(choice) => {
                let (steps, value) = self.with_arms(choice, expr.span, |this, arms| this.value(arms, slot))?;
                value.after(steps)
            }
            Syntax::Throw(throw) => {
                let never = slot.ty.as_ref().map_or(Expr::int(0), |ty| cast(Expr::int(0), ty));
                return Ok(never.after(vec![self.throw(throw)?]));
            }
            Syntax::String(bytes) if self.is_ordered() && slot.ty.as_ref().and_then(types::wide_bits).is_some() => {
                self.wide_literal(bytes, slot, expr.span)?
            }
            Syntax::Unary(UnaryOp::Address, operand) => self.address(operand, slot, expr.span)?,
            Syntax::Callback(callback) => self.callback(callback, slot, expr.span)?,
            _ if expr.is_result() => {
                let help = "results belong after `as`, in `set` and in a callable's arguments";
                return Err(error(
                    expr.span,
                    format!("`{}` makes a PHP value, but C needs one of its own here", self.text(expr.span)),
                )
                .help(help)
                .into());
            }
            Syntax::Float(_) if slot.ty.as_ref().is_none_or(types::is_long_double) && self.is_long_literal(expr) => {
                self.long_literal(expr)?
            }
            _ => match (expr.as_to_c(), self.as_variable(expr)?, &expr.kind) {
                (Some((builtin, arguments)), ..) => self.conversion(builtin, arguments, expr, slot)?,
                (_, Some(variable), _) => self.implicit(variable, expr, slot)?,
                (.., Syntax::Qualified(_, inner)) => return self.value(inner, slot),
                _ => self.plain(expr)?,
            },
        };
        let nullable = self.null_comes_from(&value).filter(|_| slot.nonnull);
        let value = self.convert(value, slot, expr)?;
        Ok(match nullable {
            Some(variable) => Expr::new(value.ty.clone(), ExprKind::Required(variable, Box::new(value))),
            None => value,
        })
    }

    /// Where `expr` is a PHP value that has no name, or converts one, `lower` gets it with a `$variable` in that place.
    pub fn with_named_operand<T>(
        &mut self,
        expr: &syntax::Expr,
        lower: impl FnOnce(&mut Self, &syntax::Expr) -> Checked<T>,
    ) -> Checked<Option<(Vec<Step>, T)>> {
        if self.needs_naming(expr) {
            return self.with_variable(expr, lower).map(Some);
        }
        let Syntax::Call(call) = &expr.kind else { return Ok(None) };
        let Some(first) = call.arguments.first().filter(|first| self.is_php(first) && first.as_variable().is_none())
        else {
            return Ok(None);
        };
        // `strlen` and `count` are ours for any PHP value.
        let are_variables: Vec<_> = (0..call.arguments.len()).map(|index| index == 0).collect();
        let builtin =
            call.builtin.or(Builtin::resolve(&call.name.text, &are_variables).filter(|builtin| !builtin.gives_way()));
        let is_invoked = matches!(first.kind, Syntax::Invoke(..)) && !self.is_ordered();
        if is_invoked
            || !matches!(builtin, Some(Builtin::ToC(builtin)) if !matches!(builtin, ToC::Calloc | ToC::Buffer | ToC::Overlay | ToC::Release))
        {
            return Ok(None);
        }
        let (mut steps, value) = self.with_variable(first, |this, first| {
            let arguments = [first].into_iter().chain(&call.arguments[1..]).cloned().collect();
            lower(
                this,
                &syntax::Expr {
                    kind: Syntax::Call(syntax::Call { name: call.name.clone(), builtin, arguments, ..*call }),
                    span: expr.span,
                },
            )
        })?;
        match (builtin, steps.last_mut()) {
            (Some(Builtin::ToC(ToC::Strlen)), Some(Step::Fetch { is_brief, .. })) => *is_brief = true,
            (
                Some(Builtin::ToC(ToC::Strlen | ToC::Count | ToC::Is(_))),
                Some(Step::Slot(_, SlotUse::Read { variable, is_brief })),
            ) => *is_brief = !self.ir.body.variables[*variable].adapts(),
            _ => {}
        }
        Ok(Some((steps, value)))
    }

    /// The variable whose null would make this conversion a NULL pointer.
    fn null_comes_from(&self, value: &Expr) -> Option<VariableId> {
        if let ExprKind::Provide(_, Provision::Text(text) | Provision::Wide(text, _)) = &value.kind {
            return text.nullable.then_some(text.variable);
        }
        if let ExprKind::Sequence(steps, kept) = &value.kind
            && matches!(steps[..], [Step::Own(_)])
        {
            return self.null_comes_from(kept);
        }
        if let ExprKind::Provide(_, Provision::Handle(variable, _)) = value.kind {
            return (!self.ir.body.variables[variable].is_never_null()).then_some(variable);
        }
        as_unless_null(value).map(|(variable, _)| variable)
    }

    fn is_long_literal(&self, literal: &syntax::Expr) -> bool {
        self.text(literal.span).trim_end_matches([')', ' ']).ends_with(['l', 'L'])
    }

    /// Only the C compiler can read all the digits of a `long double`.
    fn long_literal(&mut self, literal: &syntax::Expr) -> Checked<Expr> {
        let ty = self.items.c_type(&Name::new("long double", literal.span))?;
        let value = psi_clang::Value { ty, constant: None, storage: psi_clang::Storage::None, header: None };
        Ok(self.items.c_value(&Name::new(self.text(literal.span), literal.span), &value))
    }

    /// A number that is about to be cast to `ty`.
    pub fn number_for(&mut self, expr: &syntax::Expr, ty: &Type) -> Checked<Expr> {
        let is_element = self.as_variable(expr)?.filter(|&variable| self.ir.body.variables[variable].adapts());
        match is_element {
            Some(variable) => Ok(Expr::read(variable, read_for(ty))),
            None => self.operand(expr),
        }
    }

    /// A bare `$x`: whichever conversion fits both types.
    fn implicit(&mut self, variable: VariableId, written: &syntax::Expr, slot: &Slot) -> Checked<Expr> {
        if let Some(ty) = &slot.ty
            && let Some(applied) = self.custom_for(variable, ty)
        {
            return self.custom_value(variable, &applied, ty, written.span);
        }
        if let Some(value) = self.case_value(variable, written.span, slot)? {
            return Ok(value);
        }
        let info = &self.ir.body.variables[variable];
        let is_element = info.adapts();
        if info.is_union && slot.ty.as_ref().and_then(Type::pointee).is_some_and(Type::is_void) {
            return self.string(variable, written, slot, false);
        }
        if is_element && self.is_ordered() && slot.ty.as_ref().and_then(Type::pointee).is_some_and(Type::is_void) {
            let is_string = Expr::read(variable, Read::Is(TypeTest::String));
            let both = [self.string(variable, written, slot, false)?, self.handle(variable, None, written.span, slot)?];
            return self.either(is_string, both, slot, written.span);
        }
        let php = if is_element { self.php_type_for(slot.ty.as_ref()) } else { Some(info.hint.ty.clone()) };
        let fits = |accepts: fn(&Type) -> bool| slot.ty.as_ref().is_none_or(accepts);
        match php {
            Some(PhpType::Int) if fits(Type::is_number) => Ok(Expr::read(variable, Read::Int)),
            Some(PhpType::Float) if is_element && fits(types::is_long_double) => {
                Ok(Expr::read(variable, Read::LongDouble))
            }
            Some(PhpType::Float) if fits(Type::is_floating) => Ok(Expr::read(variable, Read::Float)),
            Some(PhpType::Bool) if fits(Type::is_number) => Ok(Expr::read(variable, Read::Bool)),
            Some(PhpType::String) if fits(takes_bytes) => self.bare_string(variable, written, slot),
            Some(PhpType::Array) if slot.ty.is_some() && !fits(Type::is_number) => {
                self.array(variable, &[], written, slot)
            }
            Some(PhpType::Object | PhpType::Class(_)) if fits(Type::is_pointer) => {
                self.handle(variable, None, written.span, slot)
            }
            Some(PhpType::Class(ClassRef { id: Some(id), .. }))
                if fits(Type::is_record) && self.items.block.classes[id].members.has_struct =>
            {
                let pointer = self.handle(variable, None, written.span, &Slot::default())?;
                self.dereference(pointer, written.span)
            }
            Some(PhpType::Callable) if slot.ty.as_ref().is_some_and(|ty| ty.callback().is_some()) => {
                self.implicit_callback(variable, written.span, slot)
            }
            Some(PhpType::Mixed) if slot.ty.as_ref().and_then(Type::pointee).is_some_and(Type::is_void) => {
                Ok(self.opaque(variable))
            }
            Some(PhpType::Void) => Ok(Expr::nothing()),
            _ => {
                let help =
                    advice(slot.ty.as_ref(), &self.ir.body.variables[variable].hint.ty, &self.text(written.span));
                Err(self.mismatch(written.span, &self.describe(variable), slot).help(help).into())
            }
        }
    }

    /// What an element must be to become this C type.
    fn php_type_for(&self, ty: Option<&Type>) -> Option<PhpType> {
        let Some(ty) = ty else { return Some(PhpType::Int) };
        Some(match (&ty.kind, ty.pointee()) {
            (Kind::Void, _) => PhpType::Void,
            (Kind::Bool, _) => PhpType::Bool,
            (Kind::Integer(_), _) => PhpType::Int,
            _ if ty.is_floating() => PhpType::Float,
            (_, Some(pointee)) if pointee.is_byte() || (self.is_ordered() && types::wide_bits(ty).is_some()) => {
                PhpType::String
            }
            (_, Some(pointee)) if self.items.layout_of(pointee).is_none() || self.items.class_for(ty).is_some() => {
                PhpType::Object
            }
            (Kind::Pointer(_) | Kind::Record(_), _) => PhpType::Array,
            _ => return None,
        })
    }

    /// A call to one of our own functions.
    fn conversion(
        &mut self,
        builtin: ToC,
        arguments: &[syntax::Expr],
        expr: &syntax::Expr,
        slot: &Slot,
    ) -> Checked<Expr> {
        let counts = Builtin::ToC(builtin).argument_counts();
        if !counts.contains(&arguments.len()) {
            let (wanted, given) = (*counts.start(), arguments.len());
            let plural = if wanted == 1 { "" } else { "s" };
            return Err(
                error(expr.span, format!("`{builtin}` takes {wanted} argument{plural}, but is given {given}")).into()
            );
        }
        let casts = expr.has(Qualifier::Casting);
        let converted = |this: &mut Self, kind| {
            this.converted(builtin, &arguments[0], if casts && kind == Operand::Array { Operand::Any } else { kind })
        };
        let read = |this: &mut Self, kind, read| Ok(Expr::read(converted(this, kind)?, read));
        match builtin {
            ToC::Intval => {
                self.backing_value(&arguments[0])?.map_or_else(|| read(self, Operand::Scalar, Read::Int), Ok)
            }
            ToC::Floatval => read(self, Operand::Scalar, Read::Float),
            ToC::Boolval => read(self, Operand::Any, Read::Bool),
            ToC::Strlen => read(self, Operand::Scalar, Read::Length),
            ToC::Count => match self.vector_length(&arguments[0])? {
                Some(length) => Ok(length),
                None => read(self, Operand::Array, Read::Count { casts, span: expr.span }),
            },
            ToC::StreamRead | ToC::StreamWrite => {
                self.transfer_bytes(builtin, [0, 1, 2].map(|index| &arguments[index]))
            }
            ToC::StreamFd => Ok(Expr::read(self.stream(builtin, &arguments[0])?, Read::Descriptor)),
            ToC::Is(test) => read(self, Operand::Any, Read::Is(test)),
            ToC::Strval | ToC::Pathval => {
                let variable = converted(self, Operand::Scalar)?;
                self.string(variable, expr, slot, builtin == ToC::Pathval)
            }
            ToC::Arrval => {
                converted(self, Operand::Array).and_then(|variable| self.array(variable, &arguments[1..], expr, slot))
            }
            ToC::Objval => {
                converted(self, Operand::Handle).and_then(|variable| self.handle(variable, None, expr.span, slot))
            }
            ToC::Take => converted(self, Operand::Handle).and_then(|variable| self.take(variable, expr.span, slot)),
            ToC::Keep => {
                converted(self, Operand::Keepable).and_then(|variable| self.keep(variable, &arguments[1], expr, slot))
            }
            ToC::Release => self.release([&arguments[0], &arguments[1]]),
            ToC::Give => {
                let help = "pass the handle as it is, and then write `give($x, $owner);` in a `do { … }` body";
                Err(error(expr.span, "`give` is a statement, which says what C has done").help(help).into())
            }
            ToC::Token => self.token(&arguments[0]),
            ToC::Forked => self.forked(expr.span),
            ToC::Zval => converted(self, Operand::Any).map(|variable| self.opaque(variable)),
            ToC::Overlay => self.overlay(&arguments[0], &arguments[1], &arguments[2..]),
            ToC::Calloc | ToC::Buffer => self.scratch(arguments, slot, expr),
        }
    }

    /// The variable that a built-in converts.
    fn converted(&mut self, builtin: ToC, written: &syntax::Expr, kind: Operand) -> Checked<VariableId> {
        let variable = self.variable(builtin, written)?;
        let variable = self.casting(variable);
        let php = &self.ir.body.variables[variable].hint.ty;
        let (fits, expected) = match kind {
            Operand::Any => return Ok(variable),
            Operand::Scalar => (
                matches!(php, PhpType::Bool | PhpType::Int | PhpType::Float | PhpType::String),
                "a number, a string or a bool",
            ),
            Operand::Array => (*php == PhpType::Array, "an array"),
            Operand::Handle => (php.is_handle(), "a handle"),
            Operand::Keepable => (
                !matches!(php, PhpType::Bool | PhpType::Int | PhpType::Float | PhpType::Enum(_) | PhpType::Resource),
                "a string, a callable, a handle or an array",
            ),
        };
        if fits || *php == PhpType::Mixed {
            return Ok(variable);
        }
        Err(error(written.span, format!("`{builtin}` takes {expected}, not {}", self.describe(variable))).into())
    }

    /// Told how to convert, a local or a union does so as any other argument does.
    fn casting(&mut self, variable: VariableId) -> VariableId {
        let own = &self.ir.body.variables[variable];
        match own.rule != Rule::Cast && (own.is_union || matches!(own.source, Source::Local(_))) {
            true => self.ir.body.variables.push(Variable { rule: Rule::Cast, ..own.clone() }),
            false => variable,
        }
    }

    fn opaque(&mut self, variable: VariableId) -> Expr {
        self.ir.provide(&types::void_pointer(), Provision::Opaque(variable))
    }
}

/// What a built-in takes, besides `mixed`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Operand {
    Any,
    Scalar,
    Array,
    Handle,
    Keepable,
}

/// How an element is read that must become this number.
fn read_for(ty: &Type) -> Read {
    match ty.kind {
        Kind::Bool => Read::Bool,
        Kind::Integer(_) => Read::Int,
        Kind::LongDouble { .. } => Read::LongDouble,
        _ => Read::Float,
    }
}

/// For a `$variable` that does not convert by itself.
fn advice(ty: Option<&Type>, php: &PhpType, name: &str) -> String {
    let Some(ty) = ty else {
        return match php {
            PhpType::Callable => format!("cast it to the type of C's function pointer, as in `(int (*)(int)) {name}`"),
            PhpType::Array => format!("write `count({name})`, or say what it is a list of, as in `(int *) {name}`"),
            _ => format!("say how it converts, as in `intval({name})`, `strval({name})` or `count({name})`"),
        };
    };
    let is_scalar = !php.is_handle() && !matches!(php, PhpType::Array | PhpType::Callable);
    if *php == PhpType::Resource {
        return format!("write `stream_fd({name})` for its descriptor, or use `stream_read` and `stream_write`");
    }
    let on_purpose = |builtin: ToC| format!("change the PHP type, or convert it on purpose with `{builtin}({name})`");
    if matches!(php, PhpType::Int | PhpType::Float) && ty.pointee().is_some_and(|to| to.is_number() && !to.is_byte()) {
        format!("write `&{name}` for an out-parameter, or `&intval({name})` to pass the value")
    } else if is_scalar && ty.is_number() {
        on_purpose(if ty.is_floating() { ToC::Floatval } else { ToC::Intval })
    } else if is_scalar && ty.is_c_string() {
        on_purpose(ToC::Strval)
    } else {
        "change the PHP type to one that fits".into()
    }
}
