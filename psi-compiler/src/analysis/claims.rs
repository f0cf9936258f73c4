//! Judging what the text asks of its values.

use super::effects::Effects;
use super::escapes::Escapes;
use super::targets::{PointsTo, Targets};
use crate::base::{Diagnostic, Sources, Span, error};
use crate::ir::*;

/// The errors, and the checks that need another block.
pub fn judge(
    claims: &[Claim],
    body: &Body,
    points_to: &PointsTo,
    block: &Block,
    sources: &Sources,
) -> (Vec<Diagnostic>, Vec<Expectation>) {
    let mut judge = Judge { body, points_to, block, sources, expectations: Vec::new() };
    (claims.iter().filter_map(|claim| judge.refute(claim)).collect(), judge.expectations)
}

struct Judge<'a> {
    body: &'a Body,
    points_to: &'a PointsTo,
    block: &'a Block,
    sources: &'a Sources,
    expectations: Vec<Expectation>,
}

impl Judge<'_> {
    fn refute(&mut self, Claim { value, span, kind }: &Claim) -> Option<Diagnostic> {
        let (targets, text) = (self.points_to.targets(value), || self.sources.text(*span));
        let provisions = || targets.blamable().filter_map(|memory| self.points_to.provision(memory));
        match kind {
            // `free wipe(b + 4)` and `free unlink(keeps ? NULL : path)` only clean up.
            ClaimKind::Freed { is_named_free: false, .. } if targets.is_shifted() || targets.is_chosen => None,
            ClaimKind::Freed { takes_memory, is_libc, .. } => {
                let stored = self.in_cell(value).filter(|_| *takes_memory).map(|_| SCRATCH);
                let what = stored
                    .or_else(|| provisions().find_map(|provision| unfit_to_free(provision, *takes_memory, *is_libc)))?;
                Some(
                    error(*span, format!("cannot free `{}`: it is {what}", text()))
                        .help("free only what C has allocated"),
                )
            }
            // Where it is chosen or shifted, the memory is made to last instead.
            ClaimKind::Stored { address, target } => {
                targets.only().filter(|&memory| {
                    !targets.is_shifted() && self.is_transient(memory) && self.points_to.targets(address).is_foreign
                })?;
                let message =
                    format!("`{}` would point to memory that is gone after the call", self.sources.text(*target));
                Some(error(*span, message).help("store a copy that C owns, such as `strdup($x)`, or use `keep`"))
            }
            ClaimKind::Assigned { address, target, lent_for } => {
                let memory =
                    Escapes { body: self.body, points_to: self.points_to }.first(value, address.as_ref(), *lent_for)?;
                Some(self.escaped(memory, (value, *span), address.as_ref().map(|_| *target)))
            }
            ClaimKind::Wrapped { .. } if targets.blamable().any(|memory| self.is_transient(memory)) => {
                let help = "a handle needs memory that C has allocated; for an out-parameter `p`, write `*p`";
                Some(error(*span, "this handle would point to memory that is gone after the call").help(help))
            }
            ClaimKind::Wrapped { owned_by } => {
                // A struct's first field may count references of its own.
                let is_field = matches!(value.unconverted().kind, ExprKind::Offset(_));
                let class = owned_by.as_ref().filter(|_| !is_field && self.has_handle(&targets))?;
                let twice = error(*span, "this pointer has a handle already, and two would free it twice")
                    .help("use `to_view`");
                let Some(id) = class.id else {
                    self.expectations.push(Expectation {
                        class: class.name.clone(),
                        kind: Expected::FreesNothing,
                        otherwise: twice,
                    });
                    return None;
                };
                self.block.classes[id].free.is_any().then_some(twice)
            }
            ClaimKind::Function => {
                let (what, help) = provisions().find_map(unfit_to_call)?;
                Some(error(*span, format!("C calls this as a function, but `{}` is {what}", text())).help(help))
            }
            ClaimKind::NeedsNoPhp(outside) => {
                let needs_php =
                    Effects::of(Node::Expr(value), self.body).intersects(Effects::THROWS | Effects::READS_PHP);
                needs_php.then(|| outside.refusal(*span))
            }
        }
    }

    /// Without a target, a callback returns it.
    fn escaped(&self, memory: MemoryId, (value, span): (&Expr, Span), target: Option<Span>) -> Diagnostic {
        let holder = target.map_or("C".into(), |target| format!("`{}`", self.sources.text(target)));
        let is_local = matches!(self.points_to.provision(memory), Some(Provision::Variable(..)));
        let (what, help) = match self.body.memory[memory].region {
            _ if is_local => {
                ("a local, which ends with its block", "declare that local further out, or store a copy that C owns")
            }
            Region::Pass(_) | Region::Invocation => (
                "memory that ends with this pass of the loop or call of the callback",
                "declare what holds the pointer in there too, or copy the bytes into memory from further out",
            ),
            Region::Call | Region::Latest | Region::Object(_) | Region::Request | Region::Process => {
                ("memory that is gone after the call", "store a copy that C owns, such as `strdup($x)`, or use `keep`")
            }
        };
        let verb = if value.ty.is_record() { "hold a pointer to" } else { "point to" };
        let message = if target.is_some() {
            format!("{holder} would {verb} {what}")
        } else {
            format!("{holder} would get a pointer to {what}")
        };
        error(span, message).help(help)
    }

    fn is_transient(&self, memory: MemoryId) -> bool {
        self.points_to.is_allocated(memory) && self.body.memory[memory].region.is_transient()
    }

    fn has_handle(&self, targets: &Targets) -> bool {
        let is_open_handle = |memory| matches!(self.points_to.provision(memory), Some(Provision::Handle(_, None)));
        !targets.is_shifted() && targets.blamable().any(is_open_handle)
    }

    /// The memory of psi's that `*p` starts as, where `p` is `&calloc(…)` or the like.
    fn in_cell(&self, value: &Expr) -> Option<MemoryId> {
        let ExprKind::Load(address, None) = &value.unconverted().kind else { return None };
        let is_cell = |&memory: &MemoryId| {
            let provision = self.points_to.provision(memory);
            matches!(provision, Some(Provision::Temporary(layout)) if layout.size == 8)
        };
        let cell = self.points_to.targets(address).only().filter(is_cell)?;
        self.points_to.contents(&[cell].into()).known.into_iter().find(|&memory| self.points_to.is_allocated(memory))
    }
}

const SCRATCH: &str = "scratch memory, which psi frees itself";

fn unfit_to_free(provision: &Provision, takes_memory: bool, is_libc: bool) -> Option<&'static str> {
    match provision {
        Provision::Temporary(_)
        | Provision::Calloc { .. }
        | Provision::Buffer(..)
        | Provision::List { .. }
        | Provision::Rest { .. } => takes_memory.then_some(SCRATCH),
        Provision::Variable(..) => takes_memory.then_some("a local"),
        Provision::Text(_) | Provision::Wide(..) => Some("a PHP string, which PHP frees itself"),
        Provision::Literal(_) => takes_memory.then_some("a string literal"),
        Provision::Handle(..) => is_libc.then_some("a handle's pointer; `take` closes the handle"),
        Provision::State(_) => takes_memory.then_some("C state, which lives in its object"),
        Provision::Opaque(_) | Provision::Callable { .. } | Provision::Token(_) | Provision::Kept { .. } => {
            is_libc.then_some("a token, and no memory")
        }
    }
}

/// What it is instead of a function, and the help.
fn unfit_to_call(provision: &Provision) -> Option<(&'static str, &'static str)> {
    let help = "pass a C function, or a `callable` through `callback(…) as …`";
    match provision {
        Provision::Callable { .. } => Some((
            "a token for its user data",
            "pass `callback(data, …) via data as …` here, and `keep` as the user data",
        )),
        Provision::Opaque(_) | Provision::Token(_) | Provision::Kept { .. } => {
            Some(("a token for its user data", help))
        }
        Provision::Literal(_)
        | Provision::Temporary(_)
        | Provision::Calloc { .. }
        | Provision::Buffer(..)
        | Provision::List { .. }
        | Provision::Text(_)
        | Provision::Variable(..)
        | Provision::Wide(..)
        | Provision::State(_)
        | Provision::Rest { .. } => Some(("data", help)),
        // It may be what `dlsym` gave.
        Provision::Handle(..) => None,
    }
}
