//! A block's `type` and `check` items, which apply to all of its bodies.

use std::collections::HashSet;
use std::rc::Rc;

use psi_clang::{Function, Kind, Signature, Type, glob_matches};

use super::checker::{Check, Checked, Conversion, Items};
use super::type_pattern::TypePattern;
use crate::base::error;
use crate::ir::{PhpType, types};
use crate::syntax::{self, Expr, FactKind, Free, Item, Name};

impl<'a> Items<'a> {
    pub fn type_pattern(&mut self, written: &Name) -> Checked<TypePattern> {
        Ok(TypePattern::new(&written.text, self.c_type(written)?, self.facts))
    }

    /// There is at least one.
    pub fn functions_matching(&self, pattern: &Name) -> Checked<Vec<(&'a String, &'a Function)>> {
        let found: Vec<_> = self.facts.functions.iter().filter(|(name, _)| glob_matches(&pattern.text, name)).collect();
        if !found.is_empty() {
            return Ok(found);
        }
        Err(self.unknown(&pattern.text, || {
            let nothing = error(pattern.span, format!("no C function matches \"{}\"", pattern.text));
            if self.facts.macros.keys().any(|name| glob_matches(&pattern.text, name)) {
                return nothing.help("a macro has no types for rules to apply to: write an impl for it");
            }
            let functions = self.names_of(&[psi_clang::Category::Function]);
            nothing.suggest(&pattern.text, functions, "`#include` the header that declares them")
        }))
    }

    pub fn declare_conventions(&mut self, items: &[Item]) {
        self.conventions.freeing = freeing(items);
        for item in items {
            let declared = match item {
                Item::Conversion(conversion) => self.declare_conversion(conversion),
                Item::Check(check) => self.declare_check(check),
                _ => continue,
            };
            self.report(declared);
        }
    }

    fn declare_conversion(&mut self, written: &syntax::Conversion) -> Checked<()> {
        let (c_type, hint) = (self.type_pattern(&written.c_type)?, self.hint(&written.hint, None)?);
        let Name { text, span } = &written.c_type;
        if matches!(c_type.ty.kind, Kind::Void | Kind::Function(_) | Kind::Unsupported) {
            return Err(error(*span, format!("`{text}` has no values that could cross")).into());
        }
        if hint.ty == PhpType::Void || hint.or_false {
            return Err(error(written.hint.span, format!("a C type cannot cross as `{hint}`")).into());
        }
        if self.conventions.conversions.iter().any(|other| other.written.c_type.text == *text) {
            return Err(error(*span, format!("`{text}` has a `type` already")).help("remove one of them").into());
        }
        self.conventions.conversions.push(Rc::new(Conversion { c_type, hint, written: written.clone() }));
        Ok(())
    }

    fn declare_check(&mut self, written: &syntax::Check) -> Checked<()> {
        let types = written.parameters.iter().map(|parameter| self.type_pattern(&parameter.ty));
        let check = Check { types: types.collect::<Checked<_>>()?, written: written.clone() };
        for pattern in &written.patterns {
            let mut functions = self.functions_matching(pattern)?.into_iter();
            if functions.all(|(_, function)| check.sources(&function.signature).is_none()) {
                let message = format!("no function that matches \"{}\" has the types of this check", pattern.text);
                let help =
                    "`result` is the result, and any other name a parameter. Types match by typedef name and `const`";
                return Err(error(pattern.span, message).help(help).into());
            }
        }
        self.conventions.checks.push(Rc::new(check));
        Ok(())
    }

    /// The check that follows a call of this function, and where each of its values comes from. An empty one is none.
    pub fn check_for(&self, name: &str) -> Option<(Rc<Check>, Vec<Option<usize>>)> {
        let signature = &self.facts.functions.get(name)?.signature;
        let (check, sources) = self.conventions.checks.iter().rev().find_map(|check| {
            let matches = check.written.patterns.iter().any(|pattern| glob_matches(&pattern.text, name));
            Some((check.clone(), check.sources(signature).filter(|_| matches)?))
        })?;
        let reads_pointer = sources.iter().flatten().any(|&index| signature.parameters[index].ty.is_pointer());
        let reads_freed = reads_pointer && self.conventions.freeing.contains(name);
        (!reads_freed && !check.written.body.instructions.is_empty()).then_some((check, sources))
    }

    /// The `type` of a value, or else of what it points to.
    pub fn conversion_for(&self, ty: &Type) -> Option<Applied> {
        let find = |ty: &Type| self.conventions.conversions.iter().rev().find(|own| own.c_type.names(ty)).cloned();
        match find(ty) {
            // A parameter is only the address of its array.
            Some(conversion) => {
                let by_pointer = ty.is_pointer() && types::is_aggregate(&conversion.c_type.ty);
                Some(Applied { conversion, by_pointer })
            }
            None => Some(Applied { conversion: find(ty.pointee()?)?, by_pointer: true }),
        }
    }
}

pub struct Applied {
    pub conversion: Rc<Conversion>,
    pub by_pointer: bool,
}

impl Check {
    /// For each of its values, the position of the parameter, or `None` for the result.
    fn sources(&self, signature: &Signature) -> Option<Vec<Option<usize>>> {
        let source = |(parameter, ty): (&syntax::Declarator, &TypePattern)| match parameter.name.text.as_str() {
            "result" => ty.matches(&signature.result).then_some(None),
            _ => signature.parameters.iter().position(|parameter| ty.matches(&parameter.ty)).map(Some),
        };
        self.written.parameters.iter().zip(&self.types).map(source).collect()
    }
}

/// The functions that a `free` passes its value to.
fn freeing(items: &[Item]) -> HashSet<String> {
    let mut names = HashSet::new();
    let takers = |exprs: Vec<&Expr>, is_value: fn(&Expr) -> bool| -> Vec<String> {
        let calls = exprs.into_iter().filter_map(Expr::as_call);
        calls.filter(|call| call.arguments.iter().any(is_value)).map(|call| call.name.text.clone()).collect()
    };
    for item in items {
        match item {
            Item::Class(syntax::Class { free: Some(Free::Function(name)), .. }) => _ = names.insert(name.text.clone()),
            Item::Class(syntax::Class { free: Some(Free::Body(_, Some(block))), .. }) => names
                .extend(takers(block.descendants().collect(), |own| own.without_casts().as_variable() == Some("this"))),
            Item::Conversion(syntax::Conversion { free: Some(free), .. }) => {
                names.extend(takers(free.descendants(), |own| {
                    own.descendants().all(|part| part.as_call().is_none())
                        && own.descendants().any(|part| part.as_name() == Some("value"))
                }))
            }
            Item::Rules(rules) => names.extend(rules.facts.iter().filter_map(|fact| match &fact.kind {
                FactKind::Owned(free) => Some(free.as_ref()?.text.clone()),
                _ => None,
            })),
            _ => {}
        }
    }
    names
}
