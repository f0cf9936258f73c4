//! The functions, variables, enumerators, typedefs and macros at file scope.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;

use clang::{Availability, Entity, EntityKind, Linkage, StorageClass};

use super::parser::MAIN_FILE;
use super::probes::{self, ObjectMacro};
use super::types;
use crate::facts::{Category, Constant, Facts, Function, Macro, Request, Storage, Value};
use crate::glob::glob_matches;
use crate::types::{Kind, Signature};

type ByName<'tu> = BTreeMap<String, Vec<Entity<'tu>>>;

pub fn read(entities: &[Entity<'_>], request: &Request, facts: &mut Facts) -> Vec<ObjectMacro> {
    let (mut declared, mut macros, mut predefined) = (ByName::new(), BTreeMap::new(), Vec::new());
    let mut macro_names = Vec::new();
    for &entity in entities {
        if entity.get_kind() != EntityKind::MacroDefinition {
            gather(entity, &mut declared, facts);
        } else if let Some(name) = entity.get_name().filter(|_| place(entity).is_some()) {
            facts.names.entry(name.clone()).or_insert(Category::Macro);
            macro_names.push(name.clone());
            macros.insert(name, entity);
        } else if !entity.is_function_like_macro() {
            // From a `-D` flag, or the compiler's own.
            predefined.extend(entity.get_name().filter(|name| request.names.contains(name)));
        }
    }

    let mut seen = HashSet::new();
    facts.matched.extend(macro_names);
    facts
        .matched
        .retain(|name| request.patterns.iter().any(|glob| glob_matches(glob, name)) && seen.insert(name.clone()));

    let asked: HashSet<&String> = request.names.iter().collect();
    let is_wanted = |name: &&String| asked.contains(name) || request.patterns.iter().any(|p| glob_matches(p, name));
    let wanted: Vec<String> = facts.names.keys().filter(is_wanted).cloned().collect();
    let mut object_macros = Vec::new();
    for name in wanted {
        let target = resolve_renames(&name, &macros);
        if let Some(declarations) = declared.get(&target) {
            describe(&name, declarations, facts);
        }
        if let Some(path) = macros.get(&name).and_then(|&definition| field_path(definition)) {
            facts.field_paths.insert(name.clone(), path);
        }
        match macros.get(&target) {
            Some(&definition) if definition.is_function_like_macro() => {
                facts.macros.insert(name, function_macro(definition));
            }
            _ if declared.contains_key(&target) && !macros.contains_key(&target) => {}
            _ if macros.contains_key(&name) && body(macros[&name]) != [name.as_str()] => {
                object_macros.push(ObjectMacro { header: header(macros[&name]).map(|(path, _)| path), name });
            }
            _ => {}
        }
    }
    let functions = entities.iter().filter(|entity| entity.get_kind() == EntityKind::FunctionDecl);
    facts.defines_functions = functions.clone().any(|function| {
        function.is_definition() && function.get_linkage() == Some(Linkage::External) && !function.is_inline_function()
    });
    let order: Vec<String> = functions.filter_map(Entity::get_name).collect();
    for (name, function) in &mut facts.functions {
        let target = resolve_renames(name, &macros);
        function.position = order.iter().position(|declared| *declared == target).unwrap_or_default();
        function.comment =
            declared.get(&target).filter(|_| request.wants_comments).and_then(|all| all.last()?.get_comment());
    }
    object_macros.retain(|candidate| is_balanced(&body(macros[&candidate.name])));
    object_macros.extend(predefined.into_iter().map(|name| ObjectMacro { name, header: None }));
    object_macros
}

fn gather<'tu>(entity: Entity<'tu>, declared: &mut ByName<'tu>, facts: &mut Facts) {
    let category = match entity.get_kind() {
        EntityKind::FunctionDecl => Category::Function,
        EntityKind::VarDecl => Category::Variable,
        EntityKind::EnumConstantDecl => Category::Enumerator,
        EntityKind::TypedefDecl => Category::Type,
        EntityKind::EnumDecl | EntityKind::StructDecl | EntityKind::UnionDecl => {
            return entity.get_children().into_iter().for_each(|child| gather(child, declared, facts));
        }
        _ => return,
    };
    if let Some(name) = entity.get_name().filter(|_| !entity.is_invalid_declaration() || header(entity).is_some()) {
        facts.names.insert(name.clone(), category);
        facts.matched.extend((category == Category::Enumerator).then(|| name.clone()));
        declared.entry(name).or_default().push(entity);
    }
}

/// Follows macros such as `#define gzopen gzopen64`.
fn resolve_renames(name: &str, macros: &BTreeMap<String, Entity<'_>>) -> String {
    let mut chain = vec![name.to_owned()];
    while let Some(&definition) = chain.last().and_then(|last| macros.get(last)) {
        match <[String; 1]>::try_from(body(definition)) {
            Ok([next]) if !definition.is_function_like_macro() && !chain.contains(&next) => chain.push(next),
            _ => break,
        }
    }
    chain.pop().unwrap_or_default()
}

fn field_path(definition: Entity<'_>) -> Option<Vec<String>> {
    let path: Vec<String> = body(definition).concat().split('.').map(String::from).collect();
    let is_name = |name: &String| {
        name.starts_with(|first: char| !first.is_ascii_digit()) && name.chars().all(|c| c.is_alphanumeric() || c == '_')
    };
    (!definition.is_function_like_macro() && path.iter().all(is_name)).then_some(path)
}

pub fn describe(name: &str, declarations: &[Entity<'_>], facts: &mut Facts) {
    // The last declaration has inherited the attributes and the assembler label of all the others.
    let Some(&last) = declarations.last() else { return };
    let Some(declared_type) = last.get_type() else { return };
    let ty = types::convert(declared_type, Some(last), facts);
    let header = declarations.iter().find_map(|&declaration| header(declaration));
    let is_ours = last.get_linkage() == Some(Linkage::Internal) || last.get_definition().is_some();
    let value = |ty, constant, storage| Value { ty, constant, storage, header: header.clone().map(|(path, _)| path) };

    match (last.get_kind(), &ty.kind) {
        (EntityKind::FunctionDecl, Kind::Function(signature)) => {
            let mut signature = (**signature).clone();
            name_parameters(&mut signature, declarations);
            mark_nonnull(&mut signature, declarations);
            let function = Function {
                never_returns: signature.result.is_void() && declarations.iter().any(is_marked_noreturn),
                signature,
                symbol: (!is_ours).then(|| symbol(last)),
                summary: last.get_comment_brief(),
                deprecated: last.get_availability() == Availability::Deprecated,
                sentinel: sentinel(name, declarations),
                position: 0,
                comment: None,
                header,
            };
            facts.functions.insert(name.into(), function);
        }
        (EntityKind::VarDecl, _) => {
            let is_extern = !is_ours && last.get_storage_class() == Some(StorageClass::Extern);
            let is_exported = is_extern && last.get_tls_kind().is_none();
            let storage = if is_exported { Storage::Symbol(symbol(last)) } else { Storage::Private };
            let constant = (ty.is_const && ty.is_number()).then(|| probes::evaluate(last)).flatten();
            facts.values.insert(name.into(), value(ty, constant, storage));
        }
        (EntityKind::EnumConstantDecl, Kind::Integer(integer)) => {
            let constant = last
                .get_enum_constant_value()
                .map(|(signed, unsigned)| Constant::Int(if integer.signed { signed.into() } else { unsigned.into() }));
            facts.values.insert(name.into(), value(ty, constant, Storage::None));
        }
        (EntityKind::TypedefDecl, _) => _ = facts.typedefs.insert(name.into(), ty),
        _ => {}
    }
}

/// Names written in the source win over a header's, since the source's lets use them.
fn name_parameters(signature: &mut Signature, declarations: &[Entity<'_>]) {
    let (own, from_headers): (Vec<Entity<'_>>, Vec<_>) = declarations.iter().partition(|&&d| header(d).is_none());
    for declaration in from_headers.iter().rev().chain(&own) {
        for (parameter, entity) in signature.parameters.iter_mut().zip(declaration.get_arguments().unwrap_or_default())
        {
            parameter.name = entity.get_name().or(parameter.name.take());
        }
    }
}

/// libclang has no call for this attribute, but prints it.
fn mark_nonnull(signature: &mut Signature, declarations: &[Entity<'_>]) {
    for declaration in declarations.iter().filter(|declaration| declaration.has_attributes()) {
        for attribute in declaration.get_pretty_printer().print().split("__attribute__((nonnull").skip(1) {
            let list = attribute.split(')').next().unwrap_or_default().trim_start_matches('(');
            let positions: Vec<usize> = list.split(',').filter_map(|position| position.trim().parse().ok()).collect();
            for (parameter, position) in signature.parameters.iter_mut().zip(1..) {
                parameter.nonnull |=
                    parameter.ty.is_pointer() && (positions.is_empty() || positions.contains(&position));
            }
        }
    }
}

/// GNU's attribute is part of the type, and the standard's spellings are not.
fn is_marked_noreturn(declaration: &Entity<'_>) -> bool {
    let is_in_type = declaration.get_type().is_some_and(|ty| ty.get_display_name().ends_with("((noreturn))"));
    is_in_type
        || (declaration.has_attributes() && {
            let printed =
                declaration.get_pretty_printer().set_flag(clang::PrintingPolicyFlag::UseTerseOutput, true).print();
            printed.split_whitespace().any(|word| word == "_Noreturn" || word == "[[noreturn]]")
        })
}

/// Compilers know of the `exec` functions by themselves, so libc's headers do not mark them.
fn sentinel(name: &str, declarations: &[Entity<'_>]) -> Option<usize> {
    let marked = declarations.iter().filter(|declaration| declaration.has_attributes()).find_map(|declaration| {
        let printed = declaration.get_pretty_printer().print();
        let arguments = printed.split_once("__attribute__((sentinel")?.1.trim_start_matches('(');
        Some(arguments.split([',', ')']).next()?.parse().unwrap_or(0))
    });
    let known = [("execl", 0), ("execlp", 0), ("execle", 1)].into_iter().find(|(known, _)| *known == name);
    marked.or(known.map(|(_, following)| following))
}

fn symbol(entity: Entity<'_>) -> String {
    let mangled = entity.get_mangled_name().or(entity.get_name()).unwrap_or_default();
    let prefix = if cfg!(target_vendor = "apple") { "_" } else { "" };
    mangled.strip_prefix(prefix).unwrap_or(&mangled).into()
}

fn function_macro(definition: Entity<'_>) -> Macro {
    let head: Vec<String> = body(definition).into_iter().skip(1).take_while(|token| token != ")").collect();
    Macro {
        variadic: head.iter().any(|token| token == "..."),
        parameters: head.into_iter().filter(|token| token != "," && token != "...").collect(),
    }
}

/// The tokens after a macro's name.
fn body(definition: Entity<'_>) -> Vec<String> {
    let tokens = definition.get_range().map(|range| range.tokenize()).unwrap_or_default();
    let code = tokens.iter().skip(1).filter(|token| token.get_kind() != clang::token::TokenKind::Comment);
    code.map(|token| token.get_spelling()).collect()
}

/// Only such a body can be an expression, and any other could swallow the probes after it.
fn is_balanced(body: &[String]) -> bool {
    let count = |symbol: &str| body.iter().filter(|token| *token == symbol).count();
    !body.is_empty() && count("(") == count(")") && count("[") == count("]") && count("{") == count("}")
}

fn place(entity: Entity<'_>) -> Option<(PathBuf, u32)> {
    let location = entity.get_location()?.get_expansion_location();
    Some((location.file?.get_path(), location.line))
}

fn header(entity: Entity<'_>) -> Option<(PathBuf, u32)> {
    place(entity).filter(|(path, _)| path.as_os_str() != MAIN_FILE)
}
