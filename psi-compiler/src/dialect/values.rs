//! PHP to C: integers wrap, conversions are casts, and a let takes the level of pointer that fits.

use psi_clang::{Kind, Type};

use super::{Types, inner};
use crate::syntax::{Callback, Expr, ExprKind, Name, Qualifier};

fn call(name: &str, arguments: Vec<Expr>, at: &Expr) -> Expr {
    Expr { kind: ExprKind::Call(Name::new(name, at.span), arguments), span: at.span }
}

fn variable(name: &str, at: &Expr) -> Expr {
    Expr { kind: ExprKind::Variable(name.into()), span: at.span }
}

fn address_of(value: Expr) -> Expr {
    Expr { span: value.span, kind: ExprKind::Unary("&", Box::new(value)) }
}

fn without_address(expr: &Expr) -> &Expr {
    if let ExprKind::Unary("&", inner) = &expr.kind { without_address(inner) } else { expr }
}

fn depth(ty: &Type) -> usize {
    std::iter::successors(inner(ty), |ty| inner(ty)).count()
}

fn rename_variable(expr: &mut Expr, from: &str, to: &str) {
    match &mut expr.kind {
        ExprKind::Variable(name) if name == from => *name = to.into(),
        _ => expr.operands_mut().into_iter().for_each(|operand| rename_variable(operand, from, to)),
    }
}

impl Types<'_> {
    /// Rewrites a let's value for a parameter of this type.
    pub fn value(&mut self, expr: &mut Expr, ty: Option<&Type>) {
        let name = expr.as_call().map(|(name, _)| name).unwrap_or_default();
        let pointee = ty.and_then(Type::pointee);
        let is_number = !matches!(
            expr.kind,
            ExprKind::Null
                | ExprKind::String(_)
                | ExprKind::Callback(_)
                | ExprKind::Unary("&", _)
                | ExprKind::Static(_)
        ) && ["", "intval", "floatval", "boolval", "strlen", "count"].contains(&name.as_str())
            && self.of_expr(expr).is_none_or(|own| own.is_number());
        let is_out_level = match name.as_str() {
            "strval" | "pathval" => ty.is_some_and(|ty| ty.is_pointer() && depth(ty) > 1),
            _ => {
                is_number
                    && pointee.is_some_and(|pointee| pointee.is_number())
                    && !matches!(expr.kind, ExprKind::Variable(_))
            }
        };
        if is_out_level {
            *expr = address_of(expr.clone());
            return self.value(expr, ty);
        }

        match &mut expr.kind {
            ExprKind::Static(inner) => {
                self.value(inner, ty);
                *expr = (**inner).clone().qualified(Qualifier::Lasting);
            }
            ExprKind::Unary("&", operand) => {
                // An array is a pointer already, and so is scratch memory for anything but a pointer to a pointer.
                let is_one_too_many = match without_address(operand).as_call().map(|(name, _)| name).as_deref() {
                    Some("arrval") => {
                        pointee.is_none_or(|pointee| !pointee.is_record())
                            && !pointee.and_then(Type::pointee).is_some_and(Type::is_record)
                    }
                    Some("calloc" | "strval" | "pathval") => pointee.is_some_and(|pointee| !pointee.is_pointer()),
                    _ => false,
                };
                if is_one_too_many {
                    *expr = (**operand).clone();
                    return self.value(expr, ty);
                }
                match (&operand.kind, pointee) {
                    // C may write anything there, so it gets a pointer's worth of zeroes, as it always did.
                    (ExprKind::Null, Some(pointee)) if pointee.is_void() || pointee.is_byte() => {
                        let int =
                            |value| Expr { kind: ExprKind::Int { value, unsigned_bits: None }, span: operand.span };
                        *expr = call("calloc", vec![int(1), int(8)], operand);
                    }
                    (ExprKind::Null, _) => {}
                    _ => self.value(operand, pointee),
                }
            }
            ExprKind::Callback(callback) => self.callback(callback, ty),
            ExprKind::Call(..) if name == "arrval" => self.array(expr, ty),
            ExprKind::Call(..) if name == "strval" => *expr = expr.clone().qualified(Qualifier::Binary),
            _ if is_number => {
                let cast = if name == "count" { expr.clone().qualified(Qualifier::Casting) } else { expr.clone() };
                *expr = cast.qualified(Qualifier::Wrapping);
            }
            _ => {}
        }
    }

    fn array(&mut self, expr: &mut Expr, ty: Option<&Type>) {
        let (Some(ty), ExprKind::Call(_, arguments)) = (ty, &mut expr.kind) else { return };
        let Some((array, name)) =
            arguments.first().and_then(|array| Some((array.clone(), array.as_variable()?.to_owned())))
        else {
            return;
        };
        let target = if ty.is_record() { ty } else { inner(ty).unwrap_or(ty) };
        let mut rules: Vec<Expr> = arguments.drain(1..).collect();
        let is_element = |rule: &Expr| {
            rule.descendants().any(|part| part.as_variable().is_some_and(|other| other == name || other == "0"))
        };
        let fields = self.fields(target).map(<[_]>::to_vec).filter(|fields| {
            fields.iter().any(|field| field.name == name) || !matches!(&rules[..], [only] if is_element(only) && !ty.is_record() && without_address(rule_value(only)).as_call().is_some_and(|(_, arguments)| arguments.first().is_some_and(&is_element)))
        });

        if let Some(fields) = fields {
            if rules.is_empty() {
                let convertible = fields.iter().filter(|field| {
                    !field.in_union
                        && (field.ty.is_number()
                            || field.ty.is_record()
                            || matches!(field.ty.kind, Kind::Array(_, Some(1..)))
                            || field.ty.is_c_string())
                });
                rules = convertible.map(|field| default_rule(&field.name, &field.ty, &array)).collect();
            }
            for rule in rules {
                let mut value = without_address(rule_value(&rule)).clone();
                let named =
                    if let ExprKind::Assign(parts) = &rule.kind { parts[0].without_stars().as_name() } else { None };
                let named = named.or(value.descendants().find_map(Expr::as_variable)).unwrap_or_default().to_owned();
                let Some(field) = fields.iter().find(|field| field.name == named) else { continue };
                self.value(&mut value, Some(&field.ty));
                arguments.push(Expr {
                    kind: ExprKind::Assign(Box::new([Name::new(named, rule.span).to_expr(), value])),
                    span: rule.span,
                });
            }
        } else {
            let mut rule = rules
                .first()
                .map_or(default_rule(&name, target, &array), |rule| without_address(rule_value(rule)).clone());
            let element = rule.descendants().find_map(Expr::as_variable).unwrap_or("0").to_owned();
            if rule.as_call().is_some_and(|(name, _)| name == "arrval") {
                rule.operands_mut().into_iter().take(1).for_each(|array| rename_variable(array, &element, &name));
            } else {
                rename_variable(&mut rule, &element, &name);
            }
            self.value(&mut rule, Some(target));
            arguments.push(rule);
        }
        *expr = expr.clone().qualified(Qualifier::Casting);
    }

    fn callback(&mut self, callback: &mut Callback, ty: Option<&Type>) {
        let Some(signature) = ty.and_then(Type::callback) else { return };
        let span = callback.value.span;
        let Some(invocation) = find_invocation(&mut callback.value) else { return };
        // A callable's arguments are C's, in order, whatever the two lists call them.
        let used = |index: usize| invocation.get(index)?.descendants().find_map(Expr::as_name).map(String::from);
        let declared = |index: usize| {
            callback
                .parameters
                .as_ref()
                .map_or(signature.parameters[index].plain_name(), |names| Some(&names.get(index)?.text))
                .map(String::from)
        };
        let is_declared =
            |name: &String| (0..signature.parameters.len()).any(|index| declared(index).as_ref() == Some(name));
        let name = |index| {
            used(index).filter(|name| !is_declared(name)).or(declared(index)).unwrap_or(format!("argument {index}"))
        };
        let names: Vec<String> = (0..signature.parameters.len()).map(name).collect();

        let outer = self.names.len();
        self.names.extend(names.iter().cloned().zip(signature.parameters.iter().map(|parameter| parameter.ty.clone())));
        invocation.iter_mut().for_each(|argument| self.result(argument));
        self.names.truncate(outer);
        callback.parameters = Some(names.into_iter().map(|name| Name::new(name, span)).collect());
        if callback.value.as_call().is_some_and(|(name, _)| name != "void") {
            self.value(&mut callback.value, Some(&signature.result));
            callback.value = callback.value.clone().qualified(Qualifier::Casting);
        }
    }

    /// The type that a let has in the checker: its parameter's, unless `calloc` knows better than `void *`.
    pub fn own_type(&self, value: &Expr, parameter: Option<Type>) -> Option<Type> {
        let sized = value.as_call().filter(|(name, _)| name == "calloc").and_then(|(_, arguments)| {
            arguments.iter().find_map(|argument| {
                if let ExprKind::SizeOfType(name) = &argument.kind {
                    self.facts.probes.get(&name.text)?.as_ref().ok()
                } else {
                    None
                }
            })
        });
        match sized {
            Some(sized) if parameter.as_ref().and_then(Type::pointee).is_none_or(Type::is_void) => {
                Some(Type::pointer_to(sized.ty.clone()))
            }
            _ => parameter,
        }
    }
}

fn rule_value(rule: &Expr) -> &Expr {
    if let ExprKind::Assign(parts) = &rule.kind { &parts[1] } else { rule }
}

fn default_rule(name: &str, ty: &Type, at: &Expr) -> Expr {
    let conversion = match inner(ty) {
        _ if ty.is_floating() => "floatval",
        _ if ty.is_number() => "intval",
        Some(unit) if unit.is_char() || (unit.is_byte() && ty.is_pointer()) => "strval",
        _ => "arrval",
    };
    call(conversion, vec![variable(name, at)], at)
}

fn find_invocation(expr: &mut Expr) -> Option<&mut Vec<Expr>> {
    match &mut expr.kind {
        ExprKind::Invoke(_, arguments) => Some(arguments),
        ExprKind::Call(_, arguments) => arguments.iter_mut().find_map(find_invocation),
        _ => None,
    }
}
