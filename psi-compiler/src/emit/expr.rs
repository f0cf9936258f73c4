//! C values. The code for each can stand as an operand without further parentheses.

use proc_macro2::{Literal, TokenStream};
use psi_clang::{Integer, Type};
use quote::{ToTokens, quote};

use super::printer::Printer;
use super::scalar::{self, cast, rust_type};
use super::tokens::{number, numbered};
use super::{externs, names, signature};
use crate::ir::{Access, Blame, Expr, ExprKind, ExternId, Length, types};
use crate::syntax::{Arithmetic, BinaryOp};

impl Printer<'_> {
    pub fn expr(self, expr: &Expr) -> TokenStream {
        match &expr.kind {
            ExprKind::Nothing => quote!(()),
            ExprKind::Int(value) => scalar::constant(*value, &expr.ty),
            ExprKind::Float(value) => cast(&signature::float(*value), &types::double(), &expr.ty),
            ExprKind::ForeignCase(case) => names::value_of(case),
            ExprKind::Local(local) => local.to_token_stream(),
            ExprKind::Address(id) => self.address(*id),
            ExprKind::Callback(id) => self.callback_pointer(*id),
            ExprKind::Errno => quote!(kept_errno.as_ptr().cast::<u8>()),
            ExprKind::HasFailed => quote!(has_failed),
            ExprKind::First(conditions) => {
                let (count, positions) = (conditions.len() as u64, 0_u64..);
                let arms = conditions
                    .iter()
                    .map(|condition| self.expr(condition))
                    .zip(positions)
                    .map(|(condition, position)| quote!(if #condition { #position } else));
                quote!((#(#arms)* { #count }))
            }
            ExprKind::Within(parts, blame) => {
                let ([index, most], place) = (parts.each_ref().map(|part| self.expr(part)), self.place(blame));
                quote!(within(#index, 0, #most, #place)?)
            }
            ExprKind::Load(address, bits) => scalar::load(&self.expr(address), &expr.ty, *bits),
            ExprKind::Known(class, pointer) => {
                let (class, pointer) = (names::class(class), self.expr(pointer));
                quote!(known_object(#class, #pointer))
            }
            ExprKind::Followed(pointer, text) => {
                let (pointer, on_null) = (self.expr(pointer), self.on_null(text));
                quote!((match #pointer { NULL => #on_null, pointer => pointer }))
            }
            ExprKind::OrNull(pointer) => {
                let pointer = self.or_else(|printer| printer.expr(pointer), quote!(NULL));
                quote!((#pointer))
            }
            ExprKind::Offset(parts) if parts[1].constant() == Some(0) => self.expr(&parts[0]),
            ExprKind::Offset(parts) => {
                let [pointer, bytes] = parts.each_ref().map(|part| self.expr(part));
                quote!(#pointer.wrapping_offset(#bytes as isize))
            }
            ExprKind::Not(operand) => {
                let operand = self.expr(operand);
                quote!((!#operand))
            }
            ExprKind::Binary(operator, operands) => self.binary(*operator, operands),
            ExprKind::Conditional(parts) => {
                let [condition, then, otherwise] = parts.each_ref().map(|part| self.expr(part));
                quote!((if #condition { #then } else { #otherwise }))
            }
            ExprKind::Cast(value) => cast(&self.expr(value), &value.ty, &expr.ty),
            ExprKind::Narrow { value, width, is_computed, blame } => {
                self.narrow(value, &expr.ty, *width, *is_computed, blame)
            }
            ExprKind::Call(callee, arguments) => {
                let function = match self.callees.iter().position(|id| id == callee) {
                    Some(index) => numbered("callee", index),
                    None => externs::name(*callee, self.block),
                };
                let arguments = arguments.iter().map(|argument| self.expr(argument));
                quote!(#function(#(#arguments),*))
            }
            ExprKind::Transfer { stream, writes, bytes } => {
                let ([start, length], stream, pass) =
                    (bytes.each_ref().map(|part| self.expr(part)), self.input(*stream), self.this_pass());
                quote!(#pass.transfer(#stream, #writes, #start, #length as usize)?)
            }
            ExprKind::Sequence(steps, value) => {
                let (steps, value) = (self.steps(steps), self.expr(value));
                quote!(({ #steps #value }))
            }
            ExprKind::Length(length) => self.length(length),
            ExprKind::Read(variable, read) => self.read(*variable, read),
            ExprKind::Provide(memory, provision) => self.provide(*memory, provision),
            ExprKind::Required(variable, pointer) => {
                let (input, pointer) = (self.input(*variable), self.expr(pointer));
                quote!(#input.required(#pointer)?)
            }
        }
    }

    fn address(self, id: ExternId) -> TokenStream {
        let (name, item) = (externs::name(id, self.block), &self.block.externs[id]);
        match item.access {
            Access::Shim(_) => quote!(#name()),
            Access::Address { .. } if item.result.callback().is_none() => quote!((&raw mut #name).cast::<u8>()),
            Access::Address { .. } | Access::Direct { .. } | Access::Indirect => quote!((#name as Pointer)),
        }
    }

    fn binary(self, operator: BinaryOp, operands: &[Expr; 2]) -> TokenStream {
        let [left, right] = operands.each_ref().map(|operand| self.expr(operand));
        let BinaryOp::Arithmetic(arithmetic) = operator else { return infix(&left, operator, &right) };
        let checked = match arithmetic {
            _ if !types::is_exact(&operands[0].ty) => return infix(&left, operator, &right),
            Arithmetic::Add => quote!(add),
            Arithmetic::Subtract => quote!(subtract),
            Arithmetic::Multiply => quote!(multiply),
            Arithmetic::Divide => quote!(divide),
            Arithmetic::Remainder => quote!(remainder),
            Arithmetic::ShiftLeft => quote!(shift_left),
            Arithmetic::ShiftRight => quote!(shift_right),
        };
        quote!(#checked(#left, #right)?)
    }

    fn narrow(self, value: &Expr, to: &Type, width: Option<u32>, is_computed: bool, blame: &Blame) -> TokenStream {
        let (code, place, ty) = (self.expr(value), self.place(blame), rust_type(to));
        if to.is_floating() {
            let double = cast(&code, &value.ty, &types::double());
            return quote!(narrow_float(#double, #place)?);
        }
        let exact = if value.ty.is_floating() { quote!(truncate(#code, #place)?) } else { quote!(#code as i128) };
        match (to.integer(), width) {
            (None, _) => quote!((within(#exact, 0, 1, #place)? != 0)),
            (Some(integer), Some(bits)) => {
                let (least, most) = (Integer { bits, ..integer }.min(), Integer { bits, ..integer }.max());
                quote!((within(#exact, #least, #most, #place)? as #ty))
            }
            (Some(_), None) if is_computed => quote!(narrow_computed::<#ty>(#exact, #place)?),
            (Some(_), None) => quote!(narrow::<#ty>(#exact, #place)?),
        }
    }

    fn length(self, Length { start, count, stride, room, text }: &Length) -> TokenStream {
        let (start, stride) = (self.expr(start), number(*stride));
        let in_passes = self.pass.map(|_| self.this_pass()).into_iter();
        let scratch = match self.sees_scratch {
            true => quote!(call_scope.room_at(#start) #(.min(#in_passes.room_at(#start)))*),
            false => quote!(usize::MAX),
        };
        let room = room.map(number).as_ref().map_or(scratch, Literal::to_token_stream);
        match (count.as_ref().map(|count| self.expr(count)), text) {
            (None, _) => quote!((count_until_null(#start, #room) as u64)),
            (Some(count), Some(text)) => quote!((checked_length(#count, #stride, #room, #text)? as u64)),
            (Some(count), None) => quote!((fitting_length(#count, #stride, #room).unwrap_or(0) as u64)),
        }
    }
}

fn infix(left: &TokenStream, operator: BinaryOp, right: &TokenStream) -> TokenStream {
    let operator: TokenStream = operator.to_string().parse().unwrap_or_default();
    quote!((#left #operator #right))
}
