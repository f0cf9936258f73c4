//! What each impl needs and gives, from which the tool works out what a script can reach.

use std::collections::BTreeSet;

use super::data::Routine;
use crate::ir::*;

pub fn routines(block: &Block) -> Vec<Routine> {
    let mut all: Vec<_> = block.functions.iter().map(|function| of_function(function, None, block)).collect();
    for class in &block.classes {
        all.extend(class.methods_and_hooks().map(|method| of_function(method, Some(class), block)));
        if class.is_vector() {
            let (name, makes) = (format!("{}::__construct", class.name.text), vec![class.name.text.clone()]);
            all.push(Routine { name, needs: Vec::new(), makes, calls: Vec::new() });
        }
    }
    all.extend(block.startup.iter().map(|body| of_body("startup".into(), body, block)));
    all.extend(block.shutdown.iter().map(|body| of_body("shutdown".into(), body, block)));
    all
}

fn of_function(Function { signature, body }: &Function, class: Option<&Class>, block: &Block) -> Routine {
    let owner = class.map(|class| format!("{}::", class.name.text)).unwrap_or_default();
    let mut routine = of_body(format!("{owner}{}", signature.name.text), body, block);
    let required = signature.parameters.iter().filter(|own| !own.ty.nullable && own.passing != Passing::Out);
    routine.needs.extend(required.filter_map(|parameter| Some(parameter.ty.ty.class()?.name.clone())));
    let this = class.filter(|_| signature.has_this).map(|class| class.name.text.clone());
    if signature.purpose == Purpose::Constructor { &mut routine.makes } else { &mut routine.needs }.extend(this);
    routine
}

/// Its private functions count too.
fn of_body(name: String, body: &Body, block: &Block) -> Routine {
    let (mut makes, mut calls) = (BTreeSet::new(), BTreeSet::new());
    for node in block.nodes_reached(body) {
        match node {
            Node::Step(Step::Write(
                _,
                Output::Handle(NewHandle { class: Some(class), .. }) | Output::New(class, _),
            )) => {
                makes.insert(class.name.clone());
            }
            Node::Expr(Expr { kind: ExprKind::Call(callee, _), .. }) => {
                calls.insert(block.externs[*callee].name.clone());
            }
            _ => {}
        }
    }
    Routine { name, needs: Vec::new(), makes: makes.into_iter().collect(), calls: calls.into_iter().collect() }
}
