//! `stream_read`, `stream_write` and `stream_fd`.

use psi_clang::Type;

use crate::base::error;
use crate::ir::*;
use crate::items::{Checked, Slot};
use crate::lower::fold::cast;
use crate::lower::lowering::Lowering;
use crate::syntax::{self, ToC};

impl Lowering<'_, '_> {
    pub fn stream(&mut self, builtin: ToC, written: &syntax::Expr) -> Checked<VariableId> {
        let variable = self.variable(builtin, written)?;
        match self.ir.body.variables[variable].hint.ty {
            PhpType::Resource | PhpType::Mixed => Ok(variable),
            _ => {
                Err(error(written.span, format!("`{builtin}` takes a `resource`, not {}", self.describe(variable)))
                    .into())
            }
        }
    }

    pub fn transfer_bytes(&mut self, builtin: ToC, [stream, memory, length]: [&syntax::Expr; 3]) -> Checked<Expr> {
        if !self.is_ordered() {
            let unordered = error(stream.span, format!("`{builtin}` can run script code, so it needs an ordered body"));
            return Err(unordered.help("write `do { … }`").into());
        }
        let (stream, writes, mut steps) = (self.stream(builtin, stream)?, builtin == ToC::StreamWrite, Vec::new());
        let (before, (pointer, bound)) =
            self.with_variable(memory, |this, memory| this.bytes_for_stream(memory, writes))?;
        steps.extend(before);
        let room = self.room(&pointer);
        let start = self.ir.define(self.followed(pointer, memory.span), &mut steps);
        let bound = bound.map(|bound| self.ir.define(bound, &mut steps));
        let count = self.integer(length)?;
        let count = match bound {
            Some(bound) => {
                let blame = self.blame(&count, length);
                cast(
                    Expr::new(types::exact(), ExprKind::Within(Box::new([count, cast(bound, &types::exact())]), blame)),
                    &types::size(),
                )
            }
            None => {
                let length = Length {
                    start: start.clone(),
                    count: Some(count),
                    stride: 1,
                    room,
                    text: Some(self.text(length.span)),
                };
                Expr::new(types::size(), ExprKind::Length(Box::new(length)))
            }
        };
        let bytes = Box::new([start, self.ir.define(count, &mut steps)]);
        Ok(Expr::new(types::int64(), ExprKind::Transfer { stream, writes, bytes }).after(steps))
    }

    /// A pointer or an array, and the size of the string or the vector that it is.
    fn bytes_for_stream(&mut self, written: &syntax::Expr, writes: bool) -> Checked<(Expr, Option<Expr>)> {
        let variable = self.as_variable(written)?;
        let is_handle = variable.is_some_and(|variable| self.ir.body.variables[variable].hint.ty.is_handle());
        let (pointer, bound) = match variable {
            Some(variable) if !is_handle => {
                let constant = Type::pointer_to(Type { is_const: true, ..types::void() });
                let text =
                    syntax::Expr::builtin(syntax::Builtin::ToC(ToC::Strval), vec![written.clone()], written.span);
                (self.value(&text, &Slot::of(&constant))?, Some(Expr::read(variable, Read::Length)))
            }
            _ => (self.operand(written)?, variable.map(|variable| Expr::read(variable, Read::Room))),
        };
        match types::decayed(&pointer.ty).pointee() {
            None => Err(error(written.span, format!("expected a pointer to the bytes, found `{}`", pointer.ty)).into()),
            Some(pointee) if pointee.is_const && !writes => {
                let constant =
                    error(written.span, format!("`stream_read` cannot write to `{}`", self.text(written.span)));
                Err(constant.help("read into a C array, a `buffer(size)` or a vector").into())
            }
            Some(_) => Ok((pointer, bound)),
        }
    }
}
