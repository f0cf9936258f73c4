//! C values. The code for each can stand as an operand without further parentheses.

use proc_macro2::{Ident, Literal, TokenStream};
use psi_clang::{Bits, Integer, Kind, Layout, Type};
use quote::{format_ident, quote};

use super::body::Emitter;
use super::externs::{self, rust_type};
use super::{number, numbered, signature};
use crate::model::{Access, Blame, Expr, ExprKind, ExternId, Fill, types};

/// Larger temporaries go on the heap: a Fiber's stack is small.
const MOST_ON_STACK: u64 = 4096;

impl Emitter<'_> {
    pub fn expr(&mut self, expr: &Expr) -> TokenStream {
        let (ty, scope) = (rust_type(&expr.ty), self.surroundings.scope.clone());
        match &expr.kind {
            ExprKind::Nothing => quote!(()),
            ExprKind::Int(value) => constant(*value, &expr.ty),
            ExprKind::Float(value) => {
                let value = signature::float(*value);
                quote!((#value as #ty))
            }
            ExprKind::Text(bytes) => {
                let bytes = Literal::byte_string(&[bytes, &b"\0"[..]].concat());
                quote!(#bytes.as_ptr().cast_mut())
            }
            ExprKind::Local(local) => {
                let local = numbered("l", *local);
                quote!(#local)
            }
            ExprKind::Errno => quote!(errno_after),
            ExprKind::Address(id) => self.address(*id),
            ExprKind::Load(address, bits) => load(&self.expr(address), &expr.ty, *bits),
            ExprKind::Store(address, fill) => {
                let (to, address) = (self.fresh("to"), self.expr(address));
                let bits = if let Fill::Value(_, bits) = **fill { bits } else { None };
                let (fill, stored) = (self.fill(fill, &quote!(#to)), load(&quote!(#to), &expr.ty, bits));
                quote!(({ let #to = #address; #fill #stored }))
            }
            ExprKind::Followed(pointer, text) => {
                let (pointer, on_null) = (self.expr(pointer), self.on_null(text));
                quote!((match #pointer { NULL => { #on_null } pointer => pointer }))
            }
            ExprKind::Offset(parts) if parts[1].constant() == Some(0) => self.expr(&parts[0]),
            ExprKind::Offset(parts) => {
                let (pointer, bytes) = (self.expr(&parts[0]), self.expr(&parts[1]));
                quote!(#pointer.wrapping_offset(#bytes as isize))
            }
            ExprKind::Unary(operator, operand) => {
                let (operator, operand) = (tokens(operator), self.expr(operand));
                quote!((#operator #operand))
            }
            ExprKind::Binary(operator, operands) => self.binary(operator, operands),
            ExprKind::Conditional(parts) => {
                let [condition, then, otherwise] = parts.each_ref().map(|part| self.expr(part));
                quote!((if #condition { #then } else { #otherwise }))
            }
            ExprKind::Cast(value) => cast(&self.expr(value), &value.ty, &expr.ty),
            ExprKind::Narrow { value, width, is_computed, blame } => {
                self.narrow(value, &expr.ty, *width, *is_computed, blame)
            }
            ExprKind::Call { callee, arguments } => {
                let (function, arguments) = (
                    externs::name(*callee, self.block),
                    arguments.iter().map(|argument| self.expr(argument)).collect::<Vec<_>>(),
                );
                let Some(layout) = types::layout(&expr.ty, &self.block.records).filter(|_| expr.ty.is_record()) else {
                    return quote!(#function(#(#arguments),*));
                };
                let (result, memory) = self.temporary(layout);
                quote!(({ #memory #function(#result, #(#arguments),*); #result }))
            }
            ExprKind::Temporary(layout, fill) => {
                let (address, memory) = self.temporary(*layout);
                let fill = fill.as_ref().map(|fill| self.fill(fill, &quote!(#address)));
                quote!(({ #memory #fill #address }))
            }
            ExprKind::Calloc { count, size, align, blame } => {
                let (count, size, align, place) =
                    (self.expr(count), self.expr(size), number(*align), self.place(blame));
                quote!(#scope.calloc(#count, #size, #align, #place)?)
            }
            ExprKind::Buffer(size, blame) => {
                let (size, place) = (self.expr(size), self.place(blame));
                quote!(#scope.buffer(#size, #place)?)
            }
            ExprKind::Lasting(value) => self.within(
                |surroundings| (surroundings.scope, surroundings.on_heap) = (quote!(request_scope()), true),
                |emitter| emitter.expr(value),
            ),
            _ => self.input(expr),
        }
    }

    pub fn on_null(&self, text: &str) -> TokenStream {
        // An exception's trace can be large enough to reach `memory_limit`.
        let protected = quote!(return protect(|| Err(unexpected_null(#text))));
        self.surroundings.on_null.clone().unwrap_or(if self.surroundings.is_quiet {
            protected
        } else {
            quote!(return Err(unexpected_null(#text)))
        })
    }

    /// The name of zeroed memory's address, and the statement that must come before its use.
    fn temporary(&mut self, Layout { size, align }: Layout) -> (Ident, TokenStream) {
        let (address, scope, named) = (self.fresh("t"), &self.surroundings.scope, !self.surroundings.in_loop);
        let on_heap = self.surroundings.on_heap || size > MOST_ON_STACK || align > 16;
        let (size, align) = (number(size), number(align));
        if on_heap {
            return (address.clone(), quote!(let #address = #scope.zeroed(#size, #align, #named);));
        }
        self.temporaries
            .extend(quote!(let mut #address = Temporary::<#size>::ZEROED; let #address = #address.address();));
        (address, TokenStream::new())
    }

    fn address(&self, id: ExternId) -> TokenStream {
        let (name, item) = (externs::name(id, self.block), &self.block.externs[id]);
        match item.access {
            Access::Shim(_) => quote!(#name()),
            _ if item.result.callback().is_some() => quote!((#name as Pointer)),
            _ => quote!((&raw mut #name).cast::<u8>()),
        }
    }

    fn binary(&mut self, operator: &str, [left, right]: &[Expr; 2]) -> TokenStream {
        let operators = [
            ("+", "add"),
            ("-", "subtract"),
            ("*", "multiply"),
            ("/", "divide"),
            ("%", "remainder"),
            ("<<", "shift_left"),
            (">>", "shift_right"),
        ];
        let checked = operators.iter().find(|(symbol, _)| *symbol == operator && types::is_exact(&left.ty));
        let (operator, left, right) = (tokens(operator), self.expr(left), self.expr(right));
        match checked.map(|(_, function)| format_ident!("{function}")) {
            Some(function) => quote!(#function(#left, #right)?),
            None => quote!((#left #operator #right)),
        }
    }

    fn narrow(&mut self, value: &Expr, to: &Type, width: Option<u32>, is_computed: bool, blame: &Blame) -> TokenStream {
        let (code, place, ty) = (self.expr(value), self.place(blame), rust_type(to));
        let exact =
            if value.ty.is_floating() { quote!(truncate(#code as f64, #place)?) } else { quote!(#code as i128) };
        match (to.integer(), width) {
            _ if to.is_floating() => quote!(narrow_float(#code, #place)?),
            (None, _) => quote!((within(#exact, 0, 1, #place)? != 0)),
            (Some(integer), Some(bits)) => {
                let (least, most) = (Integer { bits, ..integer }.min(), Integer { bits, ..integer }.max());
                quote!((within(#exact, #least, #most, #place)? as #ty))
            }
            _ if is_computed => quote!(narrow_computed::<#ty>(#exact, #place)?),
            _ => quote!(narrow::<#ty>(#exact, #place)?),
        }
    }
}

fn tokens(operator: &str) -> TokenStream {
    operator.parse().unwrap_or_default()
}

fn constant(value: i128, ty: &Type) -> TokenStream {
    let (rust, address) = (rust_type(ty), value as usize);
    match ty.kind {
        Kind::Bool if value == 0 => quote!(false),
        Kind::Bool => quote!(true),
        Kind::Integer(_) => quote!((#value as #rust)),
        _ if value == 0 => quote!(NULL),
        _ => quote!((#address as Pointer)),
    }
}

fn cast(value: &TokenStream, from: &Type, to: &Type) -> TokenStream {
    let rust = rust_type(to);
    match (&from.kind, &to.kind) {
        _ if rust_type(from).to_string() == rust.to_string() => value.clone(),
        (_, Kind::Void) => quote!(({ let _ = #value; })),
        (Kind::Integer(_), Kind::Bool) => quote!((#value != 0)),
        (_, Kind::Bool) if from.is_floating() => quote!((#value != 0.0)),
        (_, Kind::Bool) => quote!((!#value.is_null())),
        (Kind::Bool, _) => quote!((#value as usize as #rust)),
        // Rust's own cast from a float saturates, where this one wraps like the others.
        (_, Kind::Integer(_)) if from.is_floating() => quote!((#value as i128 as #rust)),
        _ if from.is_number() && to.is_number() => quote!((#value as #rust)),
        _ => quote!((#value as usize as #rust)),
    }
}

fn load(address: &TokenStream, ty: &Type, bits: Option<Bits>) -> TokenStream {
    let rust = rust_type(ty);
    match (&ty.kind, bits) {
        (_, Some(Bits { shift, width })) => {
            let signed = ty.integer().is_some_and(|integer| integer.signed);
            cast(&quote!(load_bits(#address, #shift, #width, #signed)), &types::exact(), ty)
        }
        (Kind::Bool, _) => quote!((#address.read() != 0)),
        (Kind::LongDouble { .. }, _) => quote!(load_long_double(#address)),
        _ if ty.is_number() || ty.is_pointer() => quote!(#address.cast::<#rust>().read_unaligned()),
        _ => address.clone(),
    }
}

pub fn store(address: &TokenStream, value: &TokenStream, ty: &Type, bits: Option<Bits>) -> TokenStream {
    let rust = rust_type(ty);
    match (&ty.kind, bits) {
        (_, Some(Bits { shift, width })) => quote!(store_bits(#address, #shift, #width, #value as i128);),
        (Kind::LongDouble { .. }, _) => quote!(store_long_double(#address, #value);),
        _ => quote!(#address.cast::<#rust>().write_unaligned(#value);),
    }
}
