//! Whole impls and hooks.

use std::collections::HashMap;

use super::lowering::Lowering;
use crate::base::{Span, error};
use crate::expand::{self, Ordered};
use crate::ir::*;
use crate::items::{Checked, Items, Private};
use crate::syntax::{self, Impl, Name, StatementKind, ToC};

pub struct Lowered {
    pub signature: Signature,
    pub body: Body,
    pub claims: Vec<Claim>,
    /// Whether parts are missing for their errors. The rest is still worth analysing.
    pub has_failed: bool,
}

pub fn function(definition: &Impl, class: Option<ClassId>, items: &mut Items<'_>) -> Checked<Lowered> {
    let signature = items.signature(&definition.signature, class)?;
    let definition = &*expand::resolved(definition, signature.constructs(), items);
    if signature.constructs() && definition.ordered().is_none() {
        return Err(error(signature.name.span, "a constructor has an ordered body").help("write `do { … }`").into());
    }
    if signature.result.ty == PhpType::Iterator && definition.ordered().is_none() {
        let help = "write `do { … }`, with `yield` in it";
        return Err(error(definition.signature.result.span, "only an ordered body can be a generator")
            .help(help)
            .into());
    }
    let ordered = expand::order(definition, items).unwrap_or(Ordered { has_errors: true, ..Ordered::default() });
    Ok(with_settled_types(items, &signature, &ordered, |lowering| {
        lowering.declare_arguments(class);
        if ordered.actions.is_empty() {
            lowering.check_variables(&definition.statements);
        }
        lowering.actions();
    }))
}

pub fn private(definition: &Impl, private: &Private, items: &mut Items<'_>) -> Checked<Lowered> {
    let block = expand::private_body(&expand::resolved(definition, false, items))?;
    Ok(with_settled_types(items, &private.signature, &Ordered::of(block.clone()), |lowering| {
        lowering.declare_arguments(None);
        lowering.private_body(&block, private);
    }))
}

/// `free do`.
pub fn free(block: &syntax::Block, keyword: Span, class: ClassId, items: &mut Items<'_>) -> Checked<Lowered> {
    let (block, signature) =
        (expand::resolved_block(block, "this", items), Signature::bare(Name::new("free", keyword), Purpose::Free));
    Ok(with_settled_types(items, &signature, &Ordered::of(block), |lowering| {
        lowering.declare_arguments(Some(class));
        lowering.actions();
    }))
}

/// Lowers again, with what it has learnt, until each PHP local has the type of all its assignments.
fn with_settled_types(
    items: &mut Items<'_>,
    signature: &Signature,
    ordered: &Ordered,
    lower: impl Fn(&mut Lowering<'_, '_>),
) -> Lowered {
    let mut types = HashMap::new();
    let (errors, warnings) = (items.sink.errors.len(), items.sink.warnings.len());
    let (foreign, expectations) = (items.block.foreign.len(), items.block.expectations.len());
    loop {
        let mut lowering = Lowering::new(items, signature.clone(), ordered);
        lowering.inference.types = types;
        lower(&mut lowering);
        if !lowering.inference.has_changed {
            return lowering.finish();
        }
        types = lowering.inference.types;
        items.sink.errors.truncate(errors);
        items.sink.warnings.truncate(warnings);
        items.block.foreign.truncate(foreign);
        items.block.expectations.truncate(expectations);
    }
}

/// `startup` and `shutdown`.
pub fn hook(written: &syntax::Expr, items: &mut Items<'_>) -> Checked<Lowered> {
    let signature = Signature::bare(Name::new("", written.span), Purpose::Plain);
    let ordered = Ordered::default();
    let mut lowering = Lowering::new(items, signature, &ordered);
    let call = match &written.kind {
        syntax::ExprKind::Call(_) => lowering.c_call(written)?,
        syntax::ExprKind::Assign(_) => lowering.operand(written)?,
        _ => return Err(error(written.span, "expected a call to a C function").help("write `startup init();`").into()),
    };
    lowering.ir.claim(&call, written.span, ClaimKind::NeedsNoPhp(Outside::Hook));
    lowering.ir.body.steps.push(Step::until_null(vec![Step::Evaluate(call)]));
    Ok(lowering.finish())
}

impl Lowering<'_, '_> {
    fn declare_arguments(&mut self, class: Option<ClassId>) {
        self.class = class;
        for (index, Parameter { name, ty, passing, .. }) in self.signature.parameters.iter().enumerate() {
            let source = if *passing == Passing::Out { Source::Reference(index) } else { Source::Argument(index) };
            let variable = self.ir.variable(&name.text, ty.clone(), source, index + 1);
            self.names.variables.push((name.text.clone(), variable));
        }
        if let Some(class) = class.filter(|_| self.signature.has_this) {
            let hint = Hint::of(PhpType::Class(self.items.class_ref(class)));
            let this = self.ir.variable("this", hint, Source::This, 0);
            self.names.variables.push(("this".into(), this));
        }
    }

    /// Without a decl nothing has a type, but a `$variable` can still be misspelt.
    fn check_variables(&mut self, statements: &[syntax::Statement]) {
        let has_own_variables = |expr: &syntax::Expr| {
            matches!(expr.kind, syntax::ExprKind::Callback(_))
                || matches!(expr.as_to_c(), Some((ToC::Arrval, [_, _, ..])))
        };
        for statement in statements {
            if let StatementKind::Set { variable, .. } = &statement.kind {
                self.attempt(|this| this.reference(variable));
            }
            for expr in statement.descendants().filter(|_| !statement.descendants().any(has_own_variables)) {
                if let syntax::ExprKind::Variable(name) = &expr.kind {
                    self.attempt(|this| this.find_variable(name, expr.span));
                }
            }
        }
    }

    fn finish(mut self) -> Lowered {
        let is_needed = |(id, variable): &(VariableId, &Variable)| match variable.source {
            // A callable is checked even if it is never called, and a handle may be an heir.
            Source::Argument(_) => {
                self.ir.is_read(*id) || variable.hint.ty == PhpType::Callable || variable.hint.ty.is_handle()
            }
            Source::Reference(_) => self.ir.is_read(*id),
            Source::Initial(_) | Source::This => true,
            Source::Keeper | Source::Element | Source::Local(_) | Source::Produced | Source::Kept => false,
        };
        let mut bound: Vec<_> = self.ir.body.variables.iter_enumerated().filter(is_needed).collect();
        // Out-parameters come first: their values are only good until PHP code runs.
        bound.sort_by_key(|(_, variable)| !matches!(variable.source, Source::Initial(_)));
        let binds: Vec<Step> = bound.into_iter().map(|(id, _)| Step::Bind(id)).collect();
        match &mut self.ir.body.steps[..] {
            [Step::Pass(pass)] => {
                for step in &mut pass.steps {
                    if let Step::Declare(_, start) = step {
                        *start = start.filter(|&start| {
                            binds.iter().any(|bind| matches!(bind, Step::Bind(bound) if *bound == start))
                        });
                    }
                }
                pass.steps.splice(..0, binds);
            }
            _ => _ = self.ir.body.steps.splice(..0, binds),
        }
        Lowered { signature: self.signature, body: self.ir.body, claims: self.ir.claims, has_failed: self.has_failed }
    }
}
