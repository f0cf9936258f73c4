//! The private functions that `check` and `type` items stand for.
//!
//! What is lowered in its callers has one too, which nothing calls: its mistakes then show even if nothing uses it.

use crate::base::Span;
use crate::syntax::*;

pub fn functions_of(item: &Item) -> Vec<Item> {
    let functions = match item {
        Item::Check(check) => of_check(check),
        Item::Conversion(conversion) => of_conversion(conversion),
        _ => Vec::new(),
    };
    functions.into_iter().map(Item::Private).collect()
}

fn of_check(check: &Check) -> Vec<Private> {
    let function = |name, body| Private { is_check: true, ..private(name, &check.parameters, None, None, body) };
    let Some((guard, action)) = check.guarded() else {
        return vec![function(check.function_name(), check.body.clone())];
    };
    let then = Block::evaluating(check.call(check.action_name(), guard.span));
    let test = InstructionKind::If { condition: guard.clone(), then, otherwise: None };
    vec![function(check.action_name(), action.clone()), function(check.function_name(), only(test, guard.span))]
}

fn of_conversion(conversion: &Conversion) -> Vec<Private> {
    let Conversion { c_type, hint, from, to, free } = conversion;
    let (name, span) = (conversion.function_name(), c_type.span);
    let value = Declarator { ty: c_type.clone(), name: Name::new("value", span) };
    let address = [Declarator { ty: Name::new(format!("{} *", c_type.text), span), ..value.clone() }];
    let from = from.iter().map(|(variable, _)| {
        let (ty, default) = (hint.clone(), None);
        let parameter = Parameter { name: variable.clone(), ty, by_reference: false, variadic: false, default };
        let declaration = InstructionKind::Declare(value.clone(), Some(Expr::variable(&variable.text, span)));
        private(unused(&name, "from"), &[], Some(parameter), None, only(declaration, span))
    });
    let to = to.iter().map(|part| {
        let body = through_pointer(part, |value| Block::returning(value, part.span));
        private(name.clone(), &address, None, Some(hint), body)
    });
    let free = free.iter().map(|part| {
        let cleanup = InstructionKind::Defer { cleanup: through_pointer(part, Block::evaluating), is_undo: false };
        private(unused(&name, "free"), &address, None, None, only(cleanup, part.span))
    });
    from.chain(to).chain(free).collect()
}

/// The part, for a `value` that is the address of the real one.
fn through_pointer(part: &Part, as_block: impl FnOnce(Expr) -> Block) -> Block {
    fn follow(expr: &mut Expr) {
        expr.operands_mut().into_iter().for_each(follow);
        if matches!(&expr.kind, ExprKind::Name(name) if name == "value") {
            expr.kind = ExprKind::Unary(UnaryOp::Dereference, Box::new(expr.clone()));
        }
    }
    let mut block = match part.body.clone() {
        PartBody::Value(value) => as_block(value),
        PartBody::Do(block) => block,
    };
    block.exprs_mut().into_iter().for_each(follow);
    block
}

fn unused(name: &Name, part: &str) -> Name {
    Name::new(format!("{part} of {}", name.text), name.span)
}

fn only(kind: InstructionKind, span: Span) -> Block {
    Block { instructions: vec![Instruction { kind, span }], end: span }
}

fn private(name: Name, c: &[Declarator], php: Option<Parameter>, result: Option<&Hint>, body: Block) -> Private {
    let span = name.span;
    let result = result.cloned().unwrap_or_else(|| Hint::of(Name::new("void", span)));
    let signature = Signature::plain(name, php.into_iter().collect(), result);
    let definition = Impl { signature, statements: vec![Statement { kind: StatementKind::Do(body), span }] };
    Private { definition, c_parameters: c.iter().cloned().enumerate().collect(), is_check: false }
}
