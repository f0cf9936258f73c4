//! From syntax trees and C's facts to the checked program.

use std::collections::{BTreeSet, HashMap, HashSet};

use psi_clang::Facts;

use crate::analysis::{Caller, analyse};
use crate::base::Sources;
use crate::expand;
use crate::ir::{Block, ClassId, Free, Function, HookedProperty};
use crate::items::{Checked, Items, Outcome, Stop, check_function_name};
use crate::lower::{self, Lowered};
use crate::syntax::{self, Access, Impl, Item};

/// `poisoned` has the names whose declarations had errors already.
pub fn check(tree: &[Item], facts: &Facts, poisoned: &HashSet<String>, sources: &Sources) -> Outcome {
    let mut foreign_enums = BTreeSet::new();
    loop {
        let mut items = Items::new(facts, poisoned.clone(), sources);
        items.foreign_enums.clone_from(&foreign_enums);
        let outcome = check_items(tree, items);
        if outcome.foreign_enums == foreign_enums {
            return outcome;
        }
        foreign_enums = outcome.foreign_enums;
    }
}

/// All that a body, or `bind`, must know beforehand.
pub fn declare(tree: &[Item], items: &mut Items<'_>) {
    items.declare_classes(tree);
    items.declare_constants(tree);
    items.declare_cases(tree);
    items.declare_class_constants(tree);
    items.declare_members(tree);
    items.declare_conventions(tree);
}

fn check_items(tree: &[Item], mut items: Items<'_>) -> Outcome {
    declare(tree, &mut items);
    items.declare_privates(tree);
    let mut names = HashMap::new();
    for item in tree {
        match item {
            Item::Impl(definition) => {
                check_function_name(&definition.signature.name, &mut items.sink);
                let claimed = items.claim(&mut names, "function", &definition.signature.name);
                let function = function(definition, None, &mut items).filter(|_| claimed.is_ok());
                items.block.functions.extend(function);
            }
            Item::Private(written) => private(&written.definition, &mut items),
            Item::Class(class) => methods(class, &mut items),
            Item::Startup(call) | Item::Shutdown(call) => {
                let hook =
                    lower::hook(call, &mut items).and_then(|lowered| analysed(lowered, Caller::Engine, &mut items));
                let hook = items.report(hook).map(|hook| hook.body);
                let Block { startup, shutdown, .. } = &mut items.block;
                if matches!(item, Item::Startup(_)) { startup } else { shutdown }.extend(hook);
            }
            Item::Use(imports) => imports.iter().for_each(|import| items.import(import)),
            Item::Library(_)
            | Item::Slot(_)
            | Item::Constant(_)
            | Item::Pattern(_)
            | Item::Exception(_)
            | Item::Enum(_)
            | Item::Conversion(_)
            | Item::Check(_)
            | Item::Rules(_)
            | Item::Bind(_) => {}
        }
    }
    for item in tree {
        let Item::Class(class) = item else { continue };
        let Some(id) = items.block.class_at(&class.name) else { continue };
        items.check_overrides(class, id);
        items.declare_interfaces(class, id);
    }
    items.finish()
}

fn methods(class: &syntax::Class, items: &mut Items<'_>) {
    let Some(id) = items.block.class_at(&class.name) else { return };
    items.current_class = Some(id);
    if class.has_errors {
        items.note_broken_method(id);
    }
    if let Some(syntax::Free::Body(keyword, Some(block))) = &class.free {
        let free = lower::free(block, *keyword, id, items).and_then(|lowered| analysed(lowered, Caller::Script, items));
        items.block.classes[id].free = Free::Body(items.report(free));
    }
    let mut names = HashMap::new();
    for definition in &class.methods {
        let claimed = items.claim(&mut names, "method", &definition.signature.name);
        let method = function(definition, Some(id), items).filter(|_| claimed.is_ok());
        match method {
            Some(method) => items.block.classes[id].methods.push(method),
            None => items.note_broken_method(id),
        }
    }
    for written in &class.properties {
        let property = property(written, id, items);
        let property = items.report(property);
        items.block.classes[id].properties.extend(property);
    }
    items.current_class = None;
}

fn property(written: &syntax::HookedProperty, class: ClassId, items: &mut Items<'_>) -> Checked<HookedProperty> {
    let (property, is_field) =
        (items.hooked_property(class, &written.property)?, matches!(written.access, Access::Field { .. }));
    let [get, set] = expand::hooks(written, class, items)?;
    let mut lowered =
        |hook: Option<Impl>| hook.map(|hook| function(&hook, Some(class), items).ok_or(Stop::Silent)).transpose();
    Ok(HookedProperty { property, get: lowered(get)?, set: lowered(set)?, is_field })
}

fn private(definition: &Impl, items: &mut Items<'_>) {
    let name = &definition.signature.name;
    let Some(Some(private)) = items.privates.get(&name.text).cloned() else { return };
    if private.signature.name.span == name.span {
        let function =
            lower::private(definition, &private, items).and_then(|lowered| analysed(lowered, Caller::Script, items));
        items.report(function).into_iter().for_each(|function| items.block.privates[private.id] = function);
    }
}

fn function(definition: &Impl, class: Option<ClassId>, items: &mut Items<'_>) -> Option<Function> {
    let function =
        lower::function(definition, class, items).and_then(|lowered| analysed(lowered, Caller::Script, items));
    items.report(function)
}

fn analysed(
    Lowered { signature, mut body, claims, has_failed }: Lowered,
    caller: Caller,
    items: &mut Items<'_>,
) -> Checked<Function> {
    let findings = analyse(&mut body, &claims, (caller, signature.purpose), &items.block, items.sources);
    let is_sound = !has_failed && findings.errors.is_empty();
    // Where lowering has failed on the same value, this names the deeper cause.
    items.sink.errors.retain(|earlier| findings.errors.iter().all(|found| found.span != earlier.span));
    items.sink.errors.extend(findings.errors);
    items.block.expectations.extend(findings.expectations);
    if is_sound { Ok(Function { signature, body }) } else { Err(Stop::Silent) }
}
