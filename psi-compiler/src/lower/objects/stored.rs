//! Whether C can store a callback that has an ordered body, and whom it is then called for.

use psi_clang::Signature;

use crate::ir::{PhpType, VariableId};
use crate::lower::lowering::Lowering;
use crate::syntax::{self, Block, ExprKind as Syntax, InstructionKind, Name, ToC, ToPhp};

fn php_names(expr: &syntax::Expr) -> impl Iterator<Item = &str> {
    expr.descendants().filter_map(|part| match &part.kind {
        Syntax::Invoke(name, _) => Some(name.text.as_str()),
        _ if part.is(ToC::Forked) => Some("this"),
        _ => part.as_variable(),
    })
}

/// The C names that a callback and those within it declare.
fn own_names(callback: &syntax::Callback) -> Vec<&str> {
    let inner = callback
        .value
        .descendants()
        .filter_map(|part| if let Syntax::Callback(inner) = &part.kind { Some(&**inner) } else { None });
    let names = [callback].into_iter().chain(inner).flat_map(|callback| {
        let instructions =
            if let Syntax::Do(block) = &callback.value.kind { block.all_instructions() } else { Vec::new() };
        let declared = instructions.into_iter().filter_map(|instruction| match &instruction.kind {
            InstructionKind::Declare(declarator, _) => Some(&declarator.name),
            InstructionKind::Let(name, _) => Some(name),
            _ => None,
        });
        callback.parameters.iter().flatten().chain(declared)
    });
    names.map(|name| name.text.as_str()).collect()
}

impl Lowering<'_, '_> {
    /// `callback(…) as` with a slot or a stream in place of a callable, as the ordered body that it stands for.
    pub fn with_ordered_body(&self, written: &syntax::Callback) -> Option<syntax::Callback> {
        // With no callable in sight, it was meant to be a slot, and an ordered body can say why it is none.
        let has_callable = written.value.descendants().any(|part| matches!(part.kind, Syntax::Invoke(..)));
        let calls_slot = |part: &syntax::Expr| {
            matches!(&part.kind, Syntax::Indirect(callee, _) if self.is_slot(callee) || !has_callable)
                || part.transfers_bytes()
        };
        let value = if let Some((ToPhp::Void, [call])) = written.value.as_to_php() { call } else { &written.value };
        let is_short = !matches!(value.kind, Syntax::Do(_)) && written.then.is_none();
        (is_short && value.descendants().any(calls_slot)).then(|| {
            let value =
                syntax::Expr { kind: Syntax::Do(Block::returning(value.clone(), value.span)), span: value.span };
            syntax::Callback { value, ..written.clone() }
        })
    }

    /// The names that the impl makes a `token` of.
    pub fn tokens(&self) -> impl Iterator<Item = Name> {
        self.written.descendants().filter_map(|expr| {
            let (ToC::Token, [handle]) = expr.as_to_c()? else { return None };
            Some(Name::new(handle.as_variable()?, handle.span))
        })
    }

    /// The handle whose `token` comes back with `via`. Without one in this impl, another may have given C that of
    /// `$this`, or of the handle that the callback uses.
    pub fn token_owner(&self, written: &syntax::Callback, via: &syntax::Expr) -> Option<VariableId> {
        let handle = |name: &str| {
            self.find_variable(name, via.span)
                .ok()
                .filter(|&found| self.ir.body.variables[found].hint.ty.class().is_some())
        };
        let likely: Vec<_> =
            self.tokens().map(|name| name.text).chain(["this".into()]).filter_map(|name| handle(&name)).collect();
        let used: Vec<_> = php_names(&written.value).filter_map(handle).collect();
        let unused = likely.first().filter(|_| !self.keeps_value() || self.tokens().next().is_some());
        likely
            .iter()
            .find(|handle| used.contains(handle))
            .or(used.first().filter(|_| likely.is_empty()))
            .or(unused)
            .copied()
    }

    /// Whether the impl gives C a token for `zval(p)` that outlasts the call.
    pub fn keeps_value(&self) -> bool {
        let is_value =
            |kept| self.declared_hint(kept).is_some_and(|hint| matches!(hint.ty, PhpType::Array | PhpType::Mixed));
        self.written.descendants().any(|expr| matches!(expr.as_to_c(), Some((ToC::Keep, [kept, _])) if is_value(kept)))
    }

    /// Whether it uses nothing of the call. One that hands C memory still lasts only for the call, unless it uses the
    /// request's slots: that memory would otherwise stay until the request ends.
    pub fn stands_alone(&self, written: &syntax::Callback, signature: &Signature) -> bool {
        let (parts, own) = (|| written.value.descendants(), own_names(written));
        let is_outer = |name: &str| self.is_own_name(name) && !own.contains(&name);
        let uses_call =
            parts().filter_map(|part| part.as_name().or_else(|| Some(&part.as_call()?.name.text))).any(is_outer)
                || php_names(&written.value).any(|name| self.find_variable(name, written.value.span).is_ok());
        let uses_slots = parts().any(|part| {
            matches!(part.kind, Syntax::RequestSlot(_))
                || (self.items.is_private_call(part) && !self.items.block.slots.is_empty())
        });
        let has_memory = parts().any(|part| {
            part.as_variable().is_some()
                || part.is_builtin()
                || self.items.is_private_call(part)
                || matches!(part.kind, Syntax::Braces(_))
        });
        let can_hand_it_over = signature.result.is_pointer()
            || signature.result.is_record()
            || parts()
                .filter_map(syntax::Expr::target)
                .any(|target| target.as_name().is_none() && target.without_keys().as_variable().is_none());
        matches!(written.value.kind, Syntax::Do(_)) && !uses_call && (uses_slots || !(has_memory && can_hand_it_over))
    }
}
