//! The body that is being built, and the ids that it hands out.

use std::collections::HashSet;

use index_vec::IndexVec;
use psi_clang::{Layout, Type};

use crate::base::Span;
use crate::ir::*;
use crate::syntax::TypeTest;

pub struct Builder {
    pub body: Body,
    pub claims: Vec<Claim>,
    /// The region of what is provided now.
    pub region: Region,
    /// How many `take`s and lent callbacks there have been. Each needs a [`CallSite`].
    pub call_site_uses: usize,
    /// That of the innermost pass, if one is in sight.
    pub depth: Option<Depth>,
    read: HashSet<VariableId>,
    locals: IndexVec<LocalId, Local>,
    next_out: OutId,
}

#[derive(Default)]
struct Local {
    provided: Option<Provided>,
    /// The only argument that its value comes from, if there is just one.
    origin: Option<VariableId>,
}

/// What a pointer is by its definition.
#[derive(Clone)]
pub struct Provided {
    pub memory: MemoryId,
    pub provision: Provision,
    /// Whether it is NULL instead for a null array.
    pub is_optional: bool,
}

impl Builder {
    pub fn new() -> Builder {
        let (body, claims, read, locals) = Default::default();
        Builder {
            body,
            claims,
            region: Region::Call,
            call_site_uses: 0,
            depth: None,
            read,
            locals,
            next_out: OutId::RESULT + 1,
        }
    }

    /// A variable that is no part of another.
    pub fn variable(&mut self, name: &str, hint: Hint, source: Source, argument: usize) -> VariableId {
        let (name, root, path) = (name.into(), self.body.variables.next_idx(), String::new());
        let is_union = hint.ty.is_union() && matches!(source, Source::Argument(_));
        self.body.variables.push(Variable {
            name,
            hint: hint.without_union(),
            source,
            is_union,
            rule: if is_union { Rule::Weak } else { Rule::Cast },
            argument,
            root,
            path,
            memo: None,
            holder: Holder::Call,
        })
    }

    pub fn mark_read(&mut self, variable: VariableId) {
        self.read.insert(variable);
    }

    pub fn is_read(&self, variable: VariableId) -> bool {
        self.read.contains(&variable)
    }

    pub fn out(&mut self) -> OutId {
        self.next_out += 1;
        self.next_out - 1
    }

    /// The place for one more of these values.
    pub fn next_value(&mut self, values: &mut Values) -> OutId {
        let out = self.out();
        values.outs.push(out);
        out
    }

    /// A local that a loop, a call or C gives its value.
    pub fn local(&mut self) -> LocalId {
        self.locals.push(Local::default())
    }

    /// Evaluates `value` at the end of `steps`, and returns what then holds it.
    pub fn define(&mut self, value: Expr, steps: &mut Vec<Step>) -> Expr {
        if matches!(value.kind, ExprKind::Local(_) | ExprKind::Int(_) | ExprKind::Float(_) | ExprKind::Nothing) {
            return value;
        }
        let local = self.alias(&value);
        let holder = Expr::local(&value.ty, local);
        steps.push(Step::Let(local, value));
        holder
    }

    /// A local for this value.
    pub fn alias(&mut self, value: &Expr) -> LocalId {
        self.locals.push(Local { provided: self.provided(value), origin: None })
    }

    /// The same before the impl's call, wherever it is needed.
    pub fn bind(&mut self, value: Expr, origin: Option<VariableId>) -> Expr {
        let mut steps = Vec::new();
        let holder = self.define(value, &mut steps);
        if let Some(Step::Let(local, _)) = steps.first() {
            self.locals[*local].origin = origin;
        }
        let call =
            self.body.steps.iter().position(|step| matches!(step, Step::Call(_))).unwrap_or(self.body.steps.len());
        self.body.steps.splice(call..call, steps);
        holder
    }

    pub fn origin(&self, value: &Expr) -> Option<VariableId> {
        if let ExprKind::Local(local) = value.kind { self.locals[local].origin } else { None }
    }

    pub fn provide(&mut self, ty: &Type, provision: Provision) -> Expr {
        self.provide_in(self.region, false, ty, provision)
    }

    pub fn provide_in(&mut self, region: Region, is_writable: bool, ty: &Type, provision: Provision) -> Expr {
        let memory = self.body.memory.push(Memory { region, is_writable, storage: Storage::Heap });
        Expr::new(ty.clone(), ExprKind::Provide(memory, provision))
    }

    pub fn literal(&mut self, bytes: &[u8]) -> Expr {
        self.provide_in(Region::Process, false, &types::c_string(true), Provision::Literal(bytes.into()))
    }

    /// The address of zeroed memory, as a value of this type, and the step that must come before its use.
    pub fn temporary(&mut self, ty: &Type, layout: Layout) -> (Expr, Vec<Step>) {
        let mut steps = Vec::new();
        let memory = self.provide(ty, Provision::Temporary(layout));
        (self.define(memory, &mut steps), steps)
    }

    pub fn provided(&self, value: &Expr) -> Option<Provided> {
        if let ExprKind::Provide(memory, provision) = &value.kind {
            return Some(Provided { memory: *memory, provision: provision.clone(), is_optional: false });
        }
        if let ExprKind::Cast(inner)
        | ExprKind::Followed(inner, _)
        | ExprKind::Required(_, inner)
        | ExprKind::Sequence(_, inner) = &value.kind
        {
            return self.provided(inner);
        }
        if let Some((_, pointer)) = as_unless_null(value) {
            return self.provided(pointer).map(|provided| Provided { is_optional: true, ..provided });
        }
        if let ExprKind::Local(local) = value.kind { self.locals[local].provided.clone() } else { None }
    }

    pub fn provision(&self, value: &Expr) -> Option<Provision> {
        self.provided(value).map(|provided| provided.provision)
    }

    pub fn claim(&mut self, value: &Expr, span: Span, kind: ClaimKind) {
        self.claims.push(Claim { value: value.clone(), span, kind });
    }
}

/// NULL if the variable is null, and otherwise the pointer.
pub fn unless_null(variable: VariableId, pointer: Expr) -> Expr {
    let (ty, is_null) = (pointer.ty.clone(), Expr::read(variable, Read::Is(TypeTest::Null)));
    let null = Expr::new(ty.clone(), ExprKind::Int(0));
    Expr::new(ty, ExprKind::Conditional(Box::new([is_null, null, pointer])))
}

pub fn as_unless_null(value: &Expr) -> Option<(VariableId, &Expr)> {
    let ExprKind::Conditional(parts) = &value.kind else { return None };
    let ExprKind::Read(variable, Read::Is(TypeTest::Null)) = parts[0].kind else { return None };
    (value.ty.is_pointer() && parts[1].constant() == Some(0)).then_some((variable, &parts[2]))
}
