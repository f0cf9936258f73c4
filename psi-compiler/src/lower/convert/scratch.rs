//! `calloc` and `buffer`.

use psi_clang::Type;

use crate::base::error;
use crate::ir::{Blame, Expr, Provision, types};
use crate::items::{Checked, Slot, Stop};
use crate::lower::lowering::Lowering;
use crate::syntax::{self, ExprKind as Syntax};

impl Lowering<'_, '_> {
    /// `calloc(count, size)` or `buffer(size)`.
    pub fn scratch(&mut self, arguments: &[syntax::Expr], slot: &Slot, expr: &syntax::Expr) -> Checked<Expr> {
        let sizes = arguments.iter().map(|argument| self.integer(argument)).collect::<Checked<Vec<_>>>()?;
        let varying = sizes.iter().zip(arguments).filter(|(size, _)| size.constant().is_none()).collect::<Vec<_>>();
        let blame = match varying[..] {
            [(size, written)] => self.blame(size, written),
            _ => Blame {
                variable: self.sole_variable(expr),
                subject: Some(format!("the size of {}", self.text(expr.span))),
            },
        };
        // For a `void *`, `calloc(1, sizeof(T))` still says what the memory is.
        let sized = arguments
            .iter()
            .find_map(|argument| if let Syntax::SizeOfType(name) = &argument.kind { Some(name) } else { None });
        let own = sized
            .map(|name| self.items.c_type(name))
            .transpose()?
            .map_or_else(|| types::c_string(false), Type::pointer_to);
        let ty = match &slot.ty {
            Some(ty) if ty.pointee().is_some_and(|pointee| !pointee.is_void()) => ty.clone(),
            Some(ty) if !ty.is_pointer() => {
                return Err(self.mismatch(expr.span, "a pointer to scratch memory", slot).into());
            }
            _ => own,
        };
        let layout = ty.pointee().and_then(|pointee| self.items.layout_of(pointee));
        let total = sizes.iter().try_fold(1_i128, |total, size| total.checked_mul(size.constant()?));
        let needed = layout.map_or(0, |layout| layout.size.saturating_mul(slot.array.flatten().unwrap_or(1)));
        if let Some(total) = total.filter(|&total| total < 0 || (total < needed.into() && total > 0)) {
            let message = format!("this is {total} bytes, but C's `{ty}` needs at least {needed}");
            return Err(slot.note.iter().fold(error(expr.span, message), |small, note| small.note(note)).into());
        }
        // What C does not fill of a buffer of pointers may still be looked at, to free what it did.
        let may_hold_pointers = ty.pointee().is_some_and(|pointee| pointee.is_pointer() || pointee.is_record());
        let align = layout.map_or(1, |layout| layout.align);
        let provision = match <[Expr; 1]>::try_from(sizes) {
            Ok([size]) if may_hold_pointers => {
                Provision::Calloc { sizes: Box::new([Expr::int(1), size]), align, blame }
            }
            Ok([size]) => Provision::Buffer(Box::new(size), blame),
            Err(two) => Provision::Calloc { sizes: two.try_into().map_err(|_| Stop::Silent)?, align, blame },
        };
        Ok(self.ir.provide(&ty, provision))
    }
}
