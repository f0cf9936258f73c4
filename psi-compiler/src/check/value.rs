//! PHP to C: the values whose meaning depends on the C type that is expected.

use psi_clang::{Kind, Type};

use super::Checked;
use super::call::is_ours;
use super::context::Context;
use super::convert::cast;
use super::externs::Slot;
use super::text::takes_bytes;
use crate::base::{Span, error};
use crate::model::{Expr, ExprKind, PhpType, Read, Source, Text, VariableId, types};
use crate::syntax::{self, ExprKind as Syntax, Qualifier};

/// Ours wherever they are called. `strlen` and `count` are ours on a `$variable` only.
pub(super) const VALUES: [&str; 18] = [
    "intval",
    "floatval",
    "boolval",
    "strval",
    "pathval",
    "arrval",
    "objval",
    "take",
    "zval",
    "keep",
    "calloc",
    "buffer",
    "is_null",
    "is_bool",
    "is_int",
    "is_float",
    "is_string",
    "is_array",
];

impl Context<'_, '_> {
    /// A value of the slot's type, or of its own if the slot has none.
    pub fn value(&mut self, expr: &syntax::Expr, slot: &Slot) -> Checked<Expr> {
        let value = match &expr.kind {
            Syntax::Qualified(Qualifier::Lasting, inner) => {
                let value = self.value(inner, slot)?;
                return Ok(Expr::new(value.ty.clone(), ExprKind::Lasting(Box::new(value))));
            }
            Syntax::Qualified(Qualifier::Wrapping, inner) => match slot.ty.as_ref().filter(|ty| ty.is_number()) {
                Some(ty) => {
                    let value = self.number_for(inner, ty)?;
                    if value.ty.is_number() { cast(value, ty) } else { value }
                }
                None => return self.value(inner, slot),
            },
            Syntax::Conditional(parts) => self.conditional(parts, slot, expr.span)?,
            Syntax::Unary("&", operand) => self.address(operand, slot, expr.span)?,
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
            _ if is_ours(expr) => self.conversion(expr, slot)?,
            _ => match self.as_variable(expr)? {
                Some(variable) => self.implicit(variable, expr, slot)?,
                None => match &expr.kind {
                    Syntax::Qualified(_, inner) => return self.value(inner, slot),
                    _ => self.plain(expr)?,
                },
            },
        };
        let is_nullable = |variable: &VariableId| self.body.variables[*variable].hint.allows_null();
        let variable = match &value.kind {
            ExprKind::String(Text { variable, nullable: true, .. }, _) | ExprKind::UnlessNull(variable, _) => {
                Some(*variable)
            }
            ExprKind::Handle { variable, .. } => Some(*variable).filter(|variable| {
                is_nullable(variable) || matches!(self.body.variables[*variable].source, Source::Reference(_))
            }),
            _ => None,
        };
        let value = self.convert(value, slot, expr)?;
        Ok(match variable.filter(|_| slot.nonnull) {
            Some(variable) => Expr::new(value.ty.clone(), ExprKind::Required(variable, Box::new(value))),
            None => value,
        })
    }

    /// A number that is about to be cast to `ty`.
    pub fn number_for(&mut self, expr: &syntax::Expr, ty: &Type) -> Checked<Expr> {
        let is_element =
            self.as_variable(expr)?.filter(|&variable| self.body.variables[variable].source == Source::Element);
        match is_element {
            Some(variable) => Ok(read(variable, read_for(ty))),
            None => self.operand(expr),
        }
    }

    /// A bare `$x`: whichever conversion fits both types.
    fn implicit(&mut self, variable: VariableId, written: &syntax::Expr, slot: &Slot) -> Checked<Expr> {
        let info = &self.body.variables[variable];
        let php = if info.source == Source::Element {
            self.php_type_for(slot.ty.as_ref())
        } else {
            Some(info.hint.ty.clone())
        };
        let fits = |accepts: fn(&Type) -> bool| slot.ty.as_ref().is_none_or(accepts);
        match php {
            Some(PhpType::Int) if fits(Type::is_number) => Ok(read(variable, Read::Int)),
            Some(PhpType::Float) if fits(Type::is_floating) => Ok(read(variable, Read::Float)),
            Some(PhpType::Bool) if fits(Type::is_number) => Ok(read(variable, Read::Bool)),
            Some(PhpType::String) if fits(takes_bytes) => self.string(variable, written, slot, false, None),
            Some(PhpType::Array) if slot.ty.is_some() && !fits(Type::is_number) => {
                self.array(variable, &[], written, slot)
            }
            Some(PhpType::Object | PhpType::Class(_)) if fits(Type::is_pointer) => {
                self.handle(variable, written.span, slot)
            }
            Some(PhpType::Callable) if slot.ty.as_ref().is_some_and(|ty| ty.callback().is_some()) => {
                self.implicit_callback(variable, written.span, slot)
            }
            Some(PhpType::Mixed) if slot.ty.as_ref().and_then(Type::pointee).is_some_and(Type::is_void) => {
                Ok(opaque(variable))
            }
            Some(PhpType::Void) => Ok(Expr::new(types::void(), ExprKind::Nothing)),
            _ => {
                let name = self.text(written.span);
                let help = match (&slot.ty, &self.body.variables[variable].hint.ty) {
                    (Some(ty), PhpType::Int | PhpType::Float)
                        if ty.pointee().is_some_and(Type::is_number) && !ty.is_c_string() =>
                    {
                        format!("write `&{name}` for an out-parameter, or `&intval({name})` to pass the value")
                    }
                    (Some(_), PhpType::Array | PhpType::Callable | PhpType::Object | PhpType::Class(_)) => {
                        "change the PHP type to one that fits".into()
                    }
                    (Some(ty), _) if ty.is_floating() => {
                        format!("change the PHP type, or convert it on purpose with `floatval({name})`")
                    }
                    (Some(ty), _) if ty.is_number() => {
                        format!("change the PHP type, or convert it on purpose with `intval({name})`")
                    }
                    (Some(ty), PhpType::Int | PhpType::Float | PhpType::Bool | PhpType::Mixed) if ty.is_c_string() => {
                        format!("change the PHP type, or convert it on purpose with `strval({name})`")
                    }
                    (Some(_), _) => "change the PHP type to one that fits".into(),
                    (None, _) => {
                        format!("say how it converts, as in `intval({name})`, `strval({name})` or `count({name})`")
                    }
                };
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
            (_, Some(pointee)) if pointee.is_byte() => PhpType::String,
            (_, Some(pointee)) if self.checker.layout_of(pointee).is_none() || self.class_for(ty).is_some() => {
                PhpType::Object
            }
            (Kind::Pointer(_) | Kind::Record(_), _) => PhpType::Array,
            _ => return None,
        })
    }

    /// A call to one of our own functions.
    fn conversion(&mut self, expr: &syntax::Expr, slot: &Slot) -> Checked<Expr> {
        let Some((name, arguments)) = expr.as_call() else { return self.plain(expr) };
        let wanted = match name.as_str() {
            "calloc" | "keep" => 2,
            "arrval" => arguments.len().max(1),
            _ => 1,
        };
        if arguments.len() != wanted {
            let plural = if wanted == 1 { "" } else { "s" };
            return Err(error(
                expr.span,
                format!("`{name}` takes {wanted} argument{plural}, but is given {}", arguments.len()),
            )
            .into());
        }
        if name == "calloc" || name == "buffer" {
            return self.scratch(arguments, slot, expr);
        }

        let variable = self.variable(&name, &arguments[0])?;
        let php = self.body.variables[variable].hint.ty.clone();
        let is_scalar = matches!(php, PhpType::Mixed | PhpType::Bool | PhpType::Int | PhpType::Float | PhpType::String);
        let (fits, expected) = match name.as_str() {
            "intval" | "floatval" | "strval" | "pathval" | "strlen" => (is_scalar, "a number, a string or a bool"),
            "arrval" | "count" => {
                (matches!(php, PhpType::Array | PhpType::Mixed) || expr.has(Qualifier::Casting), "an array")
            }
            "objval" | "take" => (php.is_handle() || php == PhpType::Mixed, "a handle"),
            "keep" => (matches!(php, PhpType::String | PhpType::Callable | PhpType::Mixed), "a string or a callable"),
            _ => (true, ""),
        };
        if !fits {
            return Err(error(
                arguments[0].span,
                format!("`{name}` takes {expected}, not {}", self.describe(variable)),
            )
            .into());
        }
        let is = |ty| Ok(read(variable, Read::Is(ty)));
        match name.as_str() {
            "intval" => Ok(read(variable, Read::Int)),
            "floatval" => Ok(read(variable, Read::Float)),
            "boolval" => Ok(read(variable, Read::Bool)),
            "strlen" => {
                self.body.variables[variable].becomes_text = true;
                Ok(read(variable, Read::Length))
            }
            "count" => {
                self.counts.entry(variable).or_default().0 = Some(expr.span);
                Ok(read(variable, Read::Count { casts: expr.has(Qualifier::Casting) }))
            }
            "strval" | "pathval" => self.string(variable, expr, slot, name == "pathval", None),
            "arrval" => self.array(variable, &arguments[1..], expr, slot),
            "objval" => self.handle(variable, expr.span, slot),
            "take" => self.take(variable, expr.span, slot),
            "keep" => self.keep(variable, &arguments[1], expr, slot),
            "zval" => Ok(opaque(variable)),
            "is_null" => is(None),
            other => is(PhpType::BUILT_IN.into_iter().find(|ty| other.strip_prefix("is_") == Some(&ty.to_string()))),
        }
    }

    pub fn no_type(&self, span: Span, what: &str) -> super::Stop {
        error(span, format!("nothing says what C type {what} becomes"))
            .help("pass it to a C function, or cast it to a pointer type")
            .into()
    }
}

fn read_for(ty: &Type) -> Read {
    match ty.kind {
        Kind::Bool => Read::Bool,
        Kind::Integer(_) => Read::Int,
        _ => Read::Float,
    }
}

fn read(variable: VariableId, read: Read) -> Expr {
    let ty = match read {
        Read::Int => types::int64(),
        Read::Float => types::double(),
        Read::Bool | Read::Is(_) => types::boolean(),
        Read::Length | Read::Count { .. } => types::size(),
    };
    Expr::new(ty, ExprKind::Read(variable, read))
}

fn opaque(variable: VariableId) -> Expr {
    Expr::new(types::void_pointer(), ExprKind::Opaque(variable))
}
