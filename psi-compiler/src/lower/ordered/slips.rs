//! What C would accept, but is never meant.

use psi_clang::{Category, Kind, Type};

use crate::base::error;
use crate::ir::PhpType;
use crate::items::Checked;
use crate::lower::lowering::Lowering;
use crate::syntax::{self, ExprKind as Syntax, ToC};

impl Lowering<'_, '_> {
    /// Of a statement.
    pub(super) fn check_has_effect(&self, expr: &syntax::Expr) -> Checked<()> {
        if self.may_have_effect(expr) {
            return Ok(());
        }
        let help = match &expr.kind {
            Syntax::Name(name) if self.items.is_callable(name) => format!("to call it, write `{name}(…)`"),
            Syntax::Binary(syntax::BinaryOp::EQUAL, _) => "to assign, write `=`".into(),
            _ => "use its value, or remove it".into(),
        };
        Err(error(expr.span, "this statement has no effect").help(help).into())
    }

    /// Of a `return` where the result is `void`. `return f();` is only a short way to end with a call.
    pub(super) fn check_nothing_is_returned(&self, value: &syntax::Expr) -> Checked<()> {
        if self.may_have_effect(value) || matches!(value.kind, Syntax::Null) {
            return Ok(());
        }
        let lost = error(value.span, "this `return` has a value, but the result is `void`");
        Err(lost.help("write `return;`").into())
    }

    fn may_have_effect(&self, expr: &syntax::Expr) -> bool {
        expr.descendants().any(|part| match &part.kind {
            Syntax::Call(_) | Syntax::Indirect(..) | Syntax::Invoke(..) | Syntax::New(..) => true,
            Syntax::Assign(_) | Syntax::Update(..) | Syntax::Throw(_) => true,
            Syntax::Match(choice) => choice.default.is_none(),
            // C's way to say that a value is dropped on purpose.
            Syntax::Cast(ty, _) => ty.text == "void",
            // A macro may stand for a call.
            Syntax::Name(name) => {
                self.items.facts.names.get(name) == Some(&Category::Macro)
                    && self.items.facts.values.get(name).is_some_and(|value| value.constant.is_none())
            }
            _ => false,
        })
    }

    /// `(int) $text` reads as PHP's cast, but C's would give the address.
    pub fn check_cast_of_string(&self, ty: &Type, operand: &syntax::Expr) -> Checked<()> {
        if !self.is_ordered() || !ty.is_number() || !self.is_php_string(operand) {
            return Ok(());
        }
        let conversion = match ty.kind {
            Kind::Bool => ToC::Boolval,
            Kind::Integer(_) => ToC::Intval,
            _ => ToC::Floatval,
        };
        let text = self.text(operand.span);
        let address =
            error(operand.span, format!("a cast is C's, so this would be the address of the string `{text}`"));
        Err(address.help(format!("for its value, write `{conversion}({text})`")).into())
    }

    pub fn is_php_string(&self, expr: &syntax::Expr) -> bool {
        self.declared_hint(expr).is_some_and(|hint| hint.ty == PhpType::String)
    }
}
