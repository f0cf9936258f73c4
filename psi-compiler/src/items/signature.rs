//! PHP signatures and types.

use std::collections::HashSet;

use super::checker::{Checked, Items, Stop};
use crate::base::{Diagnostic, error};
use crate::ir::{ClassId, Hint, Literal, Parameter, Passing, PhpType, Purpose, Signature};
use crate::syntax::{self, Name};

impl Items<'_> {
    /// `class` is the one that it is a method of.
    pub fn signature(&mut self, signature: &syntax::Signature, class: Option<ClassId>) -> Checked<Signature> {
        let mut parameters = Vec::new();
        let (mut names, mut optional) = (HashSet::new(), None::<&Name>);
        for (index, parameter) in signature.parameters.iter().enumerate() {
            let Name { text: name, span } = &parameter.name;
            let checked = if !names.insert(name) {
                Err(error(*span, format!("there are two arguments named `${name}`")).help("rename one of them").into())
            } else if name == "this" {
                Err(error(*span, "`$this` cannot be an argument").help("a method has it without asking").into())
            } else if parameter.variadic && index + 1 < signature.parameters.len() {
                Err(error(*span, format!("the variadic `...${name}` must be the last argument"))
                    .help("move it to the end")
                    .into())
            } else if let Some(optional) = optional.filter(|_| parameter.default.is_none() && !parameter.variadic) {
                let message = format!("the required argument `${name}` comes after the optional `${}`", optional.text);
                Err(error(*span, message).help(format!("give `${name}` a default, or move it to the front")).into())
            } else {
                self.parameter(parameter, class)
            };
            optional = optional.or(parameter.default.as_ref().map(|_| &parameter.name));
            parameters.push(self.report(checked));
        }

        let result = self.result(&signature.result, class).and_then(|result| match result.ty {
            PhpType::Callable => Err(error(signature.result.span, "C has no `callable` to return")
                .help("use `mixed` with `zval(p)`")
                .into()),
            _ => Ok(result),
        });
        let result = self.report(result);
        let signature_of = |parameters, result| Signature {
            docs: signature.docs.clone(),
            name: signature.name.clone(),
            parameters,
            result,
            by_reference: signature.by_reference,
            pure: signature.pure.is_some(),
            is_optional: signature.optional.is_some(),
            has_this: class.is_some() && signature.r#static.is_none(),
            purpose: match signature.name.text.to_lowercase().as_str() {
                "__construct" if class.is_some() => Purpose::Constructor,
                "__clone" if class.is_some() => Purpose::Cloner,
                _ if signature.persistent.is_some() => Purpose::Persistent,
                _ => Purpose::Plain,
            },
        };
        let mut checked = signature_of(
            parameters.into_iter().collect::<Option<_>>().ok_or(Stop::Silent)?,
            result.ok_or(Stop::Silent)?,
        );
        check_modifiers(signature, &checked, class.is_some())?;
        check_persistent(signature, &checked)?;
        if let Some(class) = class.filter(|_| checked.purpose == Purpose::Cloner) {
            let (name, ty) =
                (Name::new("original", signature.name.span), Hint::of(PhpType::Class(self.class_ref(class))));
            checked.parameters.push(Parameter { name, ty, passing: Passing::Value, default: None });
        }
        Ok(checked)
    }

    fn result(&mut self, written: &syntax::Hint, class: Option<ClassId>) -> Checked<Hint> {
        match written.name.text.to_lowercase().as_str() {
            "iterator" if written.others.is_empty() && !written.nullable && !written.or_false => {
                Ok(Hint::of(PhpType::Iterator))
            }
            "iterator" | "generator" | "traversable" | "iterable" => {
                Err(error(written.span, "the return type of a generator is `Iterator`").help("write `Iterator`").into())
            }
            _ => self.hint(written, class),
        }
    }

    fn parameter(&mut self, parameter: &syntax::Parameter, class: Option<ClassId>) -> Checked<Parameter> {
        let (mut ty, span) = (self.hint(&parameter.ty, class)?, parameter.ty.span);
        if ty.ty == PhpType::Void || (ty.or_false && !parameter.by_reference) {
            let help = match ty.ty {
                PhpType::Void => "remove the argument".into(),
                _ => format!("write `{0}` or `?{0}`", ty.ty),
            };
            return Err(error(span, format!("`{ty}` is a type for results, not for arguments")).help(help).into());
        }
        let passing = match (parameter.by_reference, parameter.variadic) {
            (true, true) => {
                return Err(error(parameter.name.span, "a variadic argument cannot be by reference")
                    .help("remove the `&`")
                    .into());
            }
            (true, _) if ty.ty == PhpType::Callable => {
                return Err(error(span, "a `callable` cannot be by reference").help("remove the `&`").into());
            }
            (true, _) => Passing::Out,
            (_, true)
                if matches!(ty.ty, PhpType::Array | PhpType::Callable | PhpType::Resource) || ty.ty.is_handle() =>
            {
                let help = "C's variadic arguments are numbers, strings and NULL: use `mixed`";
                return Err(error(span, format!("a variadic argument cannot be `{ty}`")).help(help).into());
            }
            (_, true) => Passing::Variadic,
            _ => Passing::Value,
        };

        let mut default = None;
        if let Some(written) = &parameter.default {
            if parameter.variadic {
                return Err(error(written.span, "a variadic argument has no default").help("remove it").into());
            }
            let value = self.default_of(written, &ty.ty)?;
            ty.nullable |= value == Literal::Null && ty.ty != PhpType::Mixed;
            default = Some(fit(value.clone(), &ty.ty).ok_or_else(|| {
                let message =
                    format!("the default of `{ty} ${}` is of type `{}`", parameter.name.text, value.type_name());
                error(written.span, message).help(format!("give it a default of type `{}`, or `NULL`", ty.ty))
            })?);
        }
        Ok(Parameter { name: parameter.name.clone(), ty, passing, default })
    }
}

/// A literal as a value of this type, if it is one.
pub fn fit(value: Literal, ty: &PhpType) -> Option<Literal> {
    match (value, ty) {
        (value, PhpType::Union(members)) => {
            let own = members.iter().find(|member| member.to_string() == value.type_name());
            own.into_iter().chain(members).find_map(|member| fit(value.clone(), member))
        }
        (Literal::Case(case), PhpType::Enum(wanted)) => {
            case.of.name.eq_ignore_ascii_case(&wanted.name).then_some(Literal::Case(case))
        }
        (Literal::Case(case), ty) => case.value.filter(|_| *ty == PhpType::Int).map(Literal::Int),
        (Literal::Int(value), PhpType::Float) => Some(Literal::Float(value as f64)),
        // C has no other booleans.
        (Literal::Int(value @ (0 | 1)), PhpType::Bool) => Some(Literal::Bool(value == 1)),
        (value, _) if value == Literal::Null || *ty == PhpType::Mixed || value.type_name() == ty.to_string() => {
            Some(value)
        }
        _ => None,
    }
}

fn check_modifiers(written: &syntax::Signature, signature: &Signature, is_method: bool) -> Result<(), Diagnostic> {
    if let Some(keyword) = written.r#static.filter(|_| !is_method) {
        return Err(error(keyword, "only a class's functions can be `static`").help("remove it"));
    }
    let is_stateful =
        |ty: &PhpType| ty.is_handle() || matches!(ty, PhpType::Callable | PhpType::Iterator | PhpType::Resource);
    let has_state = signature
        .parameters
        .iter()
        .any(|p| is_stateful(&p.ty.ty) || matches!(p.passing, Passing::Out | Passing::InOut))
        || is_stateful(&signature.result.ty)
        || signature.by_reference
        || signature.has_this;
    if let Some(keyword) = written.pure.filter(|_| has_state) {
        let help = "its result must depend on the arguments' values alone: remove `pure`";
        return Err(
            error(keyword, "a `pure` function cannot have references, handles, streams or callables").help(help)
        );
    }
    let Name { text: name, span } = &signature.name;
    if let Some(keyword) = written.optional.filter(|_| is_method && name.starts_with("__")) {
        return Err(
            error(keyword, format!("`{name}` cannot be `optional`")).help("make it a method with a name of its own")
        );
    }
    let is_valid_magic = match name.to_lowercase().as_str() {
        "__invoke" => signature.has_this,
        "__construct" | "__clone" => {
            let takes_its_arguments = signature.purpose == Purpose::Constructor || signature.parameters.is_empty();
            signature.has_this && takes_its_arguments && signature.result.ty == PhpType::Void && !signature.by_reference
        }
        "__tostring" => {
            signature.has_this && signature.parameters.is_empty() && signature.result == Hint::of(PhpType::String)
        }
        name => !name.starts_with("__"),
    };
    if is_method && name.contains('\\') {
        return Err(error(*span, "a method's name has no namespace")
            .help(format!("write `{}`", name.rsplit('\\').next().unwrap_or(name))));
    }
    if is_method && !is_valid_magic {
        let help = "a class may have `__construct(…)` and `__clone()` without a result, `__invoke` and `__toString(): string`; its `free` ends a handle";
        return Err(error(*span, format!("a handle class cannot have this `{name}`")).help(help));
    }
    Ok(())
}

fn check_persistent(written: &syntax::Signature, signature: &Signature) -> Result<(), Diagnostic> {
    let Some(keyword) = written.persistent else { return Ok(()) };
    if signature.purpose != Purpose::Persistent {
        return Err(error(keyword, "a constructor cannot be `persistent`, since `new` makes an object each time")
            .help("add a `persistent static function` that returns `new self(…)`"));
    }
    let is_key = |parameter: &&Parameter| parameter.ty.ty.is_scalar() && parameter.passing == Passing::Value;
    if let Some(other) = signature.parameters.iter().find(|parameter| !is_key(parameter)) {
        let message = format!(
            "a `persistent` function finds its object by its arguments, so `${}` must be a scalar",
            other.name.text
        );
        return Err(error(other.name.span, message).help("take an `int`, `float`, `string` or `bool`, by value"));
    }
    match signature.result.ty.class() {
        Some(_) => Ok(()),
        None => Err(error(written.result.span, "a `persistent` function returns a handle of a class")
            .help("for a value that is computed once, use `startup` and a C variable")),
    }
}
