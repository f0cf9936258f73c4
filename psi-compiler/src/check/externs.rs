//! Finding the C function behind a name, and deciding how generated code reaches it.

use psi_clang::{Category, Kind, Storage, Type, Value};

use super::{Checked, Checker};
use crate::base::error;
use crate::model::{Access, Expr, ExprKind, Extern, ExternId, Shim, types};
use crate::syntax::Name;

/// A function, or a function-like macro.
pub(super) struct Callee {
    pub name: Name,
    parameters: Vec<Slot>,
    pub is_variadic: bool,
    /// `None` for a macro, whose result depends on its arguments.
    pub result: Option<Type>,
    symbol: Option<String>,
    prototype: String,
}

/// Where a value goes.
#[derive(Clone, Default)]
pub(super) struct Slot {
    pub name: Option<String>,
    /// `None` lets the value have its own type.
    pub ty: Option<Type>,
    pub array: Option<Option<u64>>,
    pub nonnull: bool,
    /// The prototype of the function whose parameter this is.
    pub note: Option<String>,
}

impl Slot {
    pub fn of(ty: &Type) -> Slot {
        Slot { ty: Some(ty.clone()), ..Slot::default() }
    }
}

impl Callee {
    pub fn parameters(&self) -> &[Slot] {
        &self.parameters
    }

    pub fn describe(&self) -> String {
        format!("C declares `{}`", self.prototype)
    }
}

impl Checker<'_> {
    pub(super) fn is_callable(&self, name: &str) -> bool {
        self.facts.functions.contains_key(name) || self.facts.macros.contains_key(name)
    }

    pub(super) fn callee(&self, name: &Name) -> Checked<Callee> {
        let mut callee = if let Some(function) = self.facts.functions.get(&name.text) {
            let signature = &function.signature;
            let slot = |parameter: &psi_clang::Parameter| Slot {
                name: parameter.plain_name().map(String::from),
                array: parameter.array,
                nonnull: parameter.nonnull,
                ..Slot::of(&parameter.ty)
            };
            let (parameters, prototype) =
                (signature.parameters.iter().map(slot).collect(), signature.prototype(&name.text));
            let (is_variadic, result) = (signature.variadic, Some(signature.result.clone()));
            Callee { name: name.clone(), parameters, is_variadic, result, symbol: function.symbol.clone(), prototype }
        } else if let Some(definition) = self.facts.macros.get(&name.text) {
            let names: Vec<&str> = definition.parameters.iter().map(|name| name.trim_start_matches('_')).collect();
            let parameters = names.iter().map(|name| Slot { name: Some((*name).into()), ..Slot::default() }).collect();
            let prototype = format!(
                "#define {}({}{})",
                name.text,
                names.join(", "),
                if definition.variadic { ", ..." } else { "" }
            );
            Callee {
                name: name.clone(),
                parameters,
                is_variadic: definition.variadic,
                result: None,
                symbol: None,
                prototype,
            }
        } else if name.text == "free" {
            let (parameters, prototype) = (vec![Slot::of(&types::void_pointer())], "void free(void *)".into());
            Callee {
                name: name.clone(),
                parameters,
                is_variadic: false,
                result: Some(types::void()),
                symbol: Some("free".into()),
                prototype,
            }
        } else {
            return Err(self.unknown(&name.text, || match self.facts.names.get(&name.text) {
                Some(_) => error(name.span, format!("`{}` is not a C function", name.text))
                    .help("to call it, wrap it in a `static inline` C function"),
                None => error(name.span, format!("no C function named `{}` is declared", name.text)).suggest(
                    &name.text,
                    self.names_of(&[Category::Function, Category::Macro]).chain(super::value::VALUES),
                    "declare it, or `#include` its header",
                ),
            }));
        };
        let note = callee.describe();
        callee.parameters.iter_mut().for_each(|slot| slot.note = Some(note.clone()));
        Ok(callee)
    }

    /// The way to call `callee` with arguments of these types, and with `...$rest` after them if it `has_rest`.
    pub(super) fn call_to(&mut self, callee: &Callee, parameters: Vec<Type>, has_rest: bool) -> Checked<ExternId> {
        let Name { text: name, span } = &callee.name;
        let result = match &callee.result {
            Some(result) => result.clone(),
            None => {
                let arguments: Vec<String> =
                    parameters.iter().map(|ty| format!("*(__typeof__({}) *) 0", crate::link::c_spelling(ty))).collect();
                let answer = self.probe(&format!("{name}({})", arguments.join(", ")))?.map_err(|complaint| {
                    let types: Vec<String> = parameters.iter().map(Type::to_string).collect();
                    error(*span, format!("the macro `{name}` cannot be called as `{name}({})`", types.join(", ")))
                        .note(complaint.replace('\'', "`"))
                        .help("a macro's arguments are `int64_t`, `double` or `const char *` unless they are cast")
                })?;
                decayed(answer.ty.clone())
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
        let fixed = callee.parameters.len();
        let access = match &callee.symbol {
            _ if has_rest => Access::Shim(Shim::Variadic { fixed }),
            Some(symbol) if !parameters.iter().chain([&result]).any(types::needs_shim) => {
                Access::Direct { symbol: symbol.clone(), fixed: callee.is_variadic.then_some(fixed) }
            }
            _ => Access::Shim(Shim::Call),
        };
        Ok(self.intern(Extern { name: name.clone(), span: *span, parameters, result, access }))
    }

    pub(super) fn intern(&mut self, item: Extern) -> ExternId {
        let types: Vec<&str> = item.parameters.iter().map(|ty| ty.spelling.as_str()).collect();
        *self.externs.entry(format!("{} {:?} {types:?}", item.name, item.access)).or_insert_with(|| {
            self.block.externs.push(item);
            self.block.externs.len() - 1
        })
    }

    /// The address of a variable or a function.
    pub(super) fn address_of(&mut self, name: &Name, ty: &Type, symbol: Option<&String>) -> Expr {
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

    /// A constant, a global variable, or a macro that stands for an expression.
    pub(super) fn c_value(&mut self, name: &Name, value: &Value) -> Expr {
        let ty = value.ty.clone();
        let symbol = match (&value.constant, &value.storage) {
            (Some(psi_clang::Constant::Int(number)), _) => return Expr::new(ty, ExprKind::Int(*number)),
            (Some(psi_clang::Constant::Float(number)), _) => {
                return Expr::new(types::double(), ExprKind::Float(*number));
            }
            (Some(psi_clang::Constant::String(bytes)), _) => {
                return Expr::new(types::c_string(true), ExprKind::Text(bytes.clone()));
            }
            (None, Storage::Symbol(symbol)) => Some(symbol),
            (None, Storage::Private) => None,
            (None, Storage::None) if ty.is_record() || matches!(ty.kind, Kind::Array(..)) => None,
            (None, Storage::None) => {
                let (name, span, ty) = (name.text.clone(), name.span, decayed(ty));
                let callee = self.intern(Extern {
                    name,
                    span,
                    parameters: Vec::new(),
                    result: ty.clone(),
                    access: Access::Shim(Shim::Value),
                });
                return Expr::new(ty, ExprKind::Call { callee, arguments: Vec::new() });
            }
        };
        Expr::new(ty, ExprKind::Load(Box::new(self.address_of(name, &value.ty, symbol)), None))
    }
}

/// An array or a function as a pointer.
pub(super) fn decayed(ty: Type) -> Type {
    match ty.kind {
        Kind::Array(element, _) => Type::pointer_to(*element),
        Kind::Function(_) => Type::pointer_to(ty),
        _ => ty,
    }
}
