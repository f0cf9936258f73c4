//! Finding an impl's decl, and which let is which of its arguments.

use psi_clang::{Facts, Parameter};

use super::prototypes::Prototypes;
use super::tree;
use crate::syntax::{Call, Expr, ExprKind, Impl, Name, StatementKind};

pub struct Decl {
    pub name: Name,
    /// `None` where the lets are passed by name, and one is missing.
    pub arguments: Option<Vec<Expr>>,
    pub result: Option<Expr>,
}

impl Decl {
    /// `None` if the `return` names no decl, which the checker will say.
    pub fn find(definition: &Impl, facts: &Facts, prototypes: &Prototypes) -> Option<Decl> {
        let (value, result) = definition.statements.iter().find_map(|statement| match &statement.kind {
            StatementKind::Return { value, result } => Some((value, result)),
            _ => None,
        })?;
        if let ExprKind::Call(Call { name, arguments, .. }) = &value.kind
            && (result.is_some() || !value.is_result())
        {
            let arguments = arguments.iter().filter(|argument| argument.as_name() != Some("void")).cloned().collect();
            return Some(Decl { name: name.clone(), arguments: Some(arguments), result: result.clone() });
        }
        let lets: Vec<&str> = tree::lets(definition).collect();
        let operand = value.as_call()?.arguments.first()?.without_stars();
        let name = Name::new(operand.as_name().filter(|name| !lets.contains(name))?, operand.span);
        let arguments = arguments_by_name(&name, &lets, facts, prototypes);
        Some(Decl { name, arguments, result: Some(value.clone()) })
    }

    /// The call, if all of its arguments are known.
    pub fn call(&self) -> Option<Expr> {
        Some(Expr { kind: ExprKind::Call(Call::new(self.name.clone(), self.arguments.clone()?)), span: self.name.span })
    }

    /// The parameter that a let is passed for.
    pub fn parameter_of<'f>(&self, name: &str, facts: &'f Facts) -> Option<&'f Parameter> {
        let parameters = &facts.functions.get(&self.name.text)?.signature.parameters;
        match &self.arguments {
            Some(arguments) => parameters.get(arguments.iter().position(|argument| argument.as_name() == Some(name))?),
            None => parameters.iter().find(|parameter| parameter.plain_name() == Some(name)),
        }
    }
}

/// By the names in the files' own declaration, or else by the header's.
fn arguments_by_name(decl: &Name, lets: &[&str], facts: &Facts, prototypes: &Prototypes) -> Option<Vec<Expr>> {
    let declared: Vec<String> = match facts.functions.get(&decl.text) {
        Some(function) => function.signature.parameters.iter().map(|p| p.name.clone().unwrap_or_default()).collect(),
        None => facts.macros.get(&decl.text)?.parameters.clone(),
    };
    let argument = |parameter: &String| {
        let name = lets.iter().find(|name| name.trim_start_matches('_') == parameter.trim_start_matches('_'))?;
        Some(Name::new(*name, decl.span).to_expr())
    };
    let candidates = prototypes.of(&decl.text).iter().filter(|names| names.len() == declared.len());
    candidates.chain([&declared]).find_map(|names| names.iter().map(argument).collect())
}
