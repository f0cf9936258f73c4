//! Deciding how generated code reaches C's functions and variables.

use psi_clang::{Convention, Kind, Storage, Type, Value};

use super::callee::Callee;
use super::checker::{Checked, Items};
use crate::base::error;
use crate::ir::{Access, Expr, ExprKind, Extern, ExternId, Shim, types};
use crate::syntax::Name;

impl Items<'_> {
    /// The way to call `callee` with arguments of these types, and with `...$rest` after them if it `has_rest`.
    pub fn call_to(&mut self, callee: &Callee, parameters: Vec<Type>, has_rest: bool) -> Checked<ExternId> {
        let Name { text: name, span } = &callee.name;
        let result = match &callee.result {
            Some(result) => result.clone(),
            None => {
                let arguments: Vec<String> =
                    parameters.iter().map(|ty| format!("*(__typeof__({}) *) 0", types::c_spelling(ty))).collect();
                let answer = self.probe(&format!("{name}({})", arguments.join(", ")))?.map_err(|complaint| {
                    let types: Vec<String> = parameters.iter().map(Type::to_string).collect();
                    error(*span, format!("the macro `{name}` cannot be called as `{name}({})`", types.join(", ")))
                        .note(complaint.replace('\'', "`"))
                        .help("a macro's arguments are `int64_t`, `double` or `const char *` unless they are cast")
                })?;
                types::decayed(&answer.ty)
            }
        };
        for ty in parameters.iter().chain([&result]) {
            if matches!(ty.kind, Kind::Unsupported) || (has_rest && types::needs_shim(ty)) {
                let help = "wrap it in a `static inline` C function that uses other types";
                return Err(error(*span, format!("`{name}` uses the type `{ty}`, which psi cannot pass"))
                    .note(callee.describe())
                    .help(help)
                    .into());
            }
            if ty.is_record() {
                self.layout(ty, *span)?;
            }
        }
        if callee.convention == Convention::Other || (callee.convention != Convention::C && has_rest) {
            let help = "call it from a `static inline` C function";
            return Err(error(*span, format!("psi cannot call `{name}` by its calling convention")).help(help).into());
        }
        let fixed = callee.parameters.len();
        let is_plain = callee.convention == Convention::C && !parameters.iter().chain([&result]).any(types::needs_shim);
        let access = match &callee.symbol {
            _ if has_rest && callee.pointer.is_some() => {
                return Err(error(*span, "a variadic argument cannot be passed through a function pointer")
                    .help("name each argument")
                    .into());
            }
            _ if has_rest => Access::Shim(Shim::Variadic { fixed }),
            Some(symbol) if is_plain => {
                Access::Direct { symbol: symbol.clone(), fixed: callee.is_variadic.then_some(fixed) }
            }
            _ if callee.pointer.is_some() && is_plain && !callee.is_variadic => Access::Indirect,
            _ if callee.pointer.is_some() => Access::Shim(Shim::Indirect),
            _ => Access::Shim(Shim::Call),
        };
        let parameters = callee.pointer.iter().cloned().chain(parameters).collect();
        Ok(self.intern(Extern { name: name.clone(), span: *span, parameters, result, access }))
    }

    pub fn intern(&mut self, item: Extern) -> ExternId {
        *self.externs.entry((item.name.clone(), item.variant())).or_insert_with(|| self.block.externs.push(item))
    }

    /// The address of a variable or a function.
    pub fn address_of(&mut self, name: &Name, ty: &Type, symbol: Option<&String>) -> Expr {
        let access = symbol.map_or(Access::Shim(Shim::Address), |symbol| Access::Address { symbol: symbol.clone() });
        let result = Type::pointer_to(ty.clone());
        let id = self.intern(Extern {
            name: name.text.clone(),
            span: name.span,
            parameters: Vec::new(),
            result: result.clone(),
            access,
        });
        Expr::new(result, ExprKind::Address(id))
    }

    /// A constant number, a global variable, or a macro that stands for an expression.
    pub fn c_value(&mut self, name: &Name, value: &Value) -> Expr {
        let ty = value.ty.clone();
        let symbol = match (&value.constant, &value.storage) {
            (Some(psi_clang::Constant::Int(number)), _) => return Expr::new(ty, ExprKind::Int(*number)),
            // Clang has rounded a `long double`, so that is left to the C compiler.
            (Some(psi_clang::Constant::Float(number)), _) if !types::is_long_double(&ty) => {
                return Expr::new(types::double(), ExprKind::Float(*number));
            }
            (_, Storage::Symbol(symbol)) => Some(symbol),
            (_, Storage::Private) => None,
            (_, Storage::None) if types::is_aggregate(&ty) => None,
            (_, Storage::None) => {
                let (name, span, ty) = (name.text.clone(), name.span, types::decayed(&ty));
                let callee = self.intern(Extern {
                    name,
                    span,
                    parameters: Vec::new(),
                    result: ty.clone(),
                    access: Access::Shim(Shim::Value),
                });
                return Expr::new(ty, ExprKind::Call(callee, Vec::new()));
            }
        };
        Expr::new(ty, ExprKind::Load(Box::new(self.address_of(name, &value.ty, symbol)), None))
    }
}
