//! Short ways to make steps and expressions, and to look into them.

use psi_clang::{Kind, Type};

use super::code::{CallSite, Expr, ExprKind, Pass, PassKind, Provision, Shield, Step};
use super::ids::{LocalId, VariableId};
use super::literal::Case;
use super::memory::Region;
use super::read::Read;
use super::signature::PhpType;
use super::types;

impl Step {
    pub fn only_if(condition: Expr, then: Vec<Step>) -> Step {
        Step::If { condition, then, otherwise: Vec::new() }
    }

    /// Fails if a kept callback has.
    pub fn checkpoint() -> Step {
        Step::Pending(Vec::new())
    }

    pub fn defer(cleanup: Vec<Step>) -> Step {
        Step::Defer { cleanup, shield: Shield::Always }
    }

    /// It stops where it would follow a NULL pointer.
    pub fn until_null(body: Vec<Step>) -> Step {
        Step::Follow { body, on_null: Some(Vec::new()) }
    }
}

impl PassKind {
    pub fn is_loop(self) -> bool {
        matches!(self, PassKind::Loop | PassKind::Foreach(..))
    }
}

impl Pass {
    pub fn region(&self) -> Region {
        Region::of_pass(self.depth)
    }
}

impl Provision {
    /// The handle that stays open, and whose C object or C state this is.
    pub fn open_handle(&self) -> Option<VariableId> {
        if let Provision::Handle(variable, None) | Provision::State(variable) = self { Some(*variable) } else { None }
    }
}

impl Read {
    /// The one that loses nothing that a C number of this type could hold, and the PHP type that it asks for.
    pub fn for_number(ty: &Type) -> (PhpType, Read) {
        if matches!(ty.kind, Kind::LongDouble { .. }) {
            return (PhpType::Float, Read::LongDouble);
        }
        if ty.is_floating() { (PhpType::Float, Read::Float) } else { (PhpType::Int, Read::Int) }
    }
}

impl CallSite {
    pub fn new(action: Expr, result: LocalId) -> CallSite {
        let (takes, follows, heirs, lends, reserves, adopts) = Default::default();
        CallSite { action, result, errno: None, takes, follows, heirs, lends, reserves, adopts }
    }
}

impl Expr {
    pub fn new(ty: Type, kind: ExprKind) -> Expr {
        Expr { ty, kind }
    }

    pub fn nothing() -> Expr {
        Expr::new(types::void(), ExprKind::Nothing)
    }

    pub fn int(value: impl Into<i128>) -> Expr {
        Expr::new(types::exact(), ExprKind::Int(value.into()))
    }

    pub fn case(case: Case) -> Expr {
        let ty = types::of_case(&case.of.name);
        Expr::new(
            ty,
            case.value.map_or_else(|| ExprKind::ForeignCase(case.clone()), |value| ExprKind::Int(value.into())),
        )
    }

    pub fn local(ty: &Type, local: LocalId) -> Expr {
        Expr::new(ty.clone(), ExprKind::Local(local))
    }

    pub fn read(variable: VariableId, read: Read) -> Expr {
        let ty = match &read {
            Read::Int => types::int64(),
            Read::Case(of) => types::of_case(&of.name),
            Read::Descriptor => types::int(),
            Read::Float => types::double(),
            Read::LongDouble => types::long_double(),
            Read::Bool
            | Read::Is(_)
            | Read::Truth
            | Read::IsSameString(_)
            | Read::IsAssigned
            | Read::IsPresent
            | Read::IsInherited => types::boolean(),
            Read::Length | Read::Count { .. } | Read::Elements | Read::Room => types::size(),
            Read::Fits(_) | Read::HasRoom(_) => types::void(),
        };
        Expr::new(ty, ExprKind::Read(variable, read))
    }

    pub fn negated(self) -> Expr {
        Expr::new(types::boolean(), ExprKind::Not(Box::new(self)))
    }

    pub fn or_null(self) -> Expr {
        Expr::new(self.ty.clone(), ExprKind::OrNull(Box::new(self)))
    }

    /// This value, after those steps.
    pub fn after(self, steps: Vec<Step>) -> Expr {
        if steps.is_empty() { self } else { Expr::new(self.ty.clone(), ExprKind::Sequence(steps, Box::new(self))) }
    }

    pub fn as_local(&self) -> Option<LocalId> {
        if let ExprKind::Local(local) = self.kind { Some(local) } else { None }
    }

    pub fn constant(&self) -> Option<i128> {
        if let ExprKind::Int(value) = self.kind { Some(value) } else { None }
    }

    /// What is left without any casts and range checks.
    pub fn unconverted(&self) -> &Expr {
        if let ExprKind::Cast(value) | ExprKind::Narrow { value, .. } = &self.kind { value.unconverted() } else { self }
    }
}
