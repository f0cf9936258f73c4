//! What evaluating a part of a body can do, besides giving its value.

use crate::ir::*;
use crate::syntax::BinaryOp;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Effects: u8 {
        const THROWS = 1;
        /// A fatal error can jump out of it, if only because it allocates.
        const BAILS = 1 << 1;
        /// Script code: a `__toString`, an error handler, a destructor, a callable.
        const RUNS_PHP = 1 << 2;
        const READS_PHP = 1 << 3;
        const CALLS_C = 1 << 4;
        /// It learns something that script code could change: what C's memory holds, or where a path leads.
        const READS_C = 1 << 5;
        /// It can stop at a NULL pointer, and what then happens is decided further out.
        const MEETS_NULL = 1 << 6;

        /// An exception's trace takes memory.
        const FAILS = Self::THROWS.bits() | Self::BAILS.bits();
        const LOOKS_AT_C = Self::CALLS_C.bits() | Self::READS_C.bits();
    }
}

impl Effects {
    /// Those of a node and of all within it.
    pub fn of(node: Node<'_>, body: &Body) -> Effects {
        let mut within = NONE;
        node.each_child(&mut |child| within |= Effects::of(child, body));
        match node {
            Node::Step(Step::Follow { on_null: None, .. }) if within.contains(Effects::MEETS_NULL) => {
                (within - Effects::MEETS_NULL) | Effects::THROWS
            }
            Node::Step(Step::Follow { .. }) | Node::Expr(Expr { kind: ExprKind::OrNull(_), .. }) => {
                within - Effects::MEETS_NULL
            }
            Node::Block(_) | Node::Step(_) | Node::Expr(_) => within | Effects::own(node, body),
        }
    }

    /// Those of the node alone.
    pub fn own(node: Node<'_>, body: &Body) -> Effects {
        match node {
            Node::Block(_) => Effects::empty(),
            Node::Step(step) => of_step(step, body),
            Node::Expr(expr) => of_expr(expr, body),
        }
    }

    /// Whether this only follows pointers, and so may be done early or twice.
    pub fn only_reads(self) -> bool {
        (Effects::READS_C | Effects::MEETS_NULL).contains(self)
    }

    fn when(self, condition: bool) -> Effects {
        if condition { self } else { Effects::empty() }
    }
}

const NONE: Effects = Effects::empty();
const CHECKS_PHP: Effects = Effects::READS_PHP.union(Effects::FAILS);
const RUNS_SCRIPT: Effects = CHECKS_PHP.union(Effects::RUNS_PHP);

fn of_step(step: &Step, body: &Body) -> Effects {
    match step {
        Step::Bind(id) => match body.variables[*id].source {
            // Finding a callable can load its class.
            Source::Argument(_) => {
                RUNS_SCRIPT.when(body.variables[*id].hint.ty == PhpType::Callable)
                    | Effects::BAILS.when(body.is_ordered())
            }
            Source::Reference(_) => RUNS_SCRIPT,
            Source::Initial(_) | Source::Keeper => CHECKS_PHP,
            Source::This | Source::Element | Source::Local(_) | Source::Produced | Source::Kept => NONE,
        },
        Step::Store(_, Stored::Chars(text, _)) => of_text(text, body) | Effects::FAILS,
        Step::Store(_, Stored::Copy(..)) => Effects::READS_C,
        Step::Loop(Iteration::Elements { .. }, _) | Step::Unpack { .. } => CHECKS_PHP,
        Step::Open(array, _) => CHECKS_PHP | Effects::RUNS_PHP.when(body.arrays[*array].casts),
        Step::Loop(Iteration::Nodes { .. }, _) | Step::Enqueue(..) => Effects::BAILS,
        Step::Throw(_) => Effects::FAILS,
        Step::Call(site) => {
            Effects::FAILS.when(!site.takes.is_empty() || !site.reserves.is_empty())
                | Effects::BAILS.when(!site.adopts.is_empty())
        }
        Step::TailCall(_) | Step::Orphans(_, Orphans::Search(_) | Orphans::Report(..)) => Effects::CALLS_C,
        Step::Pending(_) => Effects::THROWS,
        Step::Settle(_) => Effects::CALLS_C | Effects::RUNS_PHP | Effects::BAILS,
        Step::Invoke { .. } | Step::Set(_) | Step::Yield(_) | Step::Fetch { .. } | Step::Change { .. } => RUNS_SCRIPT,
        Step::Slot(_, SlotUse::Read { .. }) | Step::Own(Ownership::Keep { .. }) => CHECKS_PHP,
        Step::Slot(_, SlotUse::Assign { .. } | SlotUse::Change { .. }) => RUNS_SCRIPT,
        Step::Own(Ownership::Release { .. } | Ownership::Take { .. } | Ownership::Give { .. }) => {
            CHECKS_PHP | Effects::CALLS_C
        }
        Step::Private(_) => RUNS_SCRIPT | Effects::LOOKS_AT_C,
        // A loop heeds timeouts, and what a pass lets go of can have a destructor.
        Step::Pass(_) => RUNS_SCRIPT,
        Step::Declare(..) | Step::Produce(..) | Step::Insert(..) => CHECKS_PHP,
        Step::Store(_, Stored::Lent(..)) | Step::Pin(_) => CHECKS_PHP,
        Step::Write(_, output) => of_output(output),
        Step::Let(..)
        | Step::Evaluate(_)
        | Step::Store(_, Stored::Value(..) | Stored::Zeroes(_))
        | Step::If { .. }
        | Step::Block(_)
        | Step::Jump(_)
        | Step::Lend(_)
        | Step::Taking(_)
        | Step::Loop(Iteration::Items(..), _)
        | Step::Follow { .. }
        | Step::Defer { .. }
        | Step::Return(_)
        | Step::Remember(_)
        | Step::Rehearse(..)
        | Step::Append { .. }
        | Step::Orphans(_, Orphans::Count | Orphans::Settle) => NONE,
    }
}

fn of_output(output: &Output) -> Effects {
    match output {
        Output::Constant(_) | Output::Bool(_) | Output::Float(_) | Output::Byte(_) | Output::NextKey => NONE,
        Output::Int(value) => Effects::FAILS.when(!types::fits_php_int(&value.ty)),
        Output::Decimal(_) | Output::Fields(_) | Output::Joined(_) => Effects::BAILS,
        Output::CString { .. } | Output::Bytes { .. } => Effects::BAILS | Effects::READS_C,
        Output::List(_) | Output::Case(..) => Effects::FAILS,
        Output::Handle(NewHandle { adoption: Adoption::Constructed(_) | Adoption::Returned(_), .. }) => Effects::FAILS,
        Output::Unmade(_) => Effects::BAILS,
        Output::Handle(handle) => Effects::BAILS.when(!matches!(handle.adoption, Adoption::Prepared(_))),
        Output::New(..) => RUNS_SCRIPT | Effects::LOOKS_AT_C,
        Output::Opaque(_) | Output::Known(..) | Output::Variable { check: None, .. } => Effects::READS_PHP,
        Output::Variable { check: Some(_), .. } => RUNS_SCRIPT,
        Output::Wide { .. } => Effects::FAILS | Effects::READS_C,
    }
}

fn of_expr(expr: &Expr, body: &Body) -> Effects {
    match &expr.kind {
        ExprKind::Load(..) => Effects::READS_C.when(!types::is_aggregate(&expr.ty)),
        ExprKind::Followed(..) => Effects::MEETS_NULL,
        ExprKind::Binary(operator, _) => {
            Effects::FAILS.when(matches!(operator, BinaryOp::Arithmetic(_)) && types::is_exact(&expr.ty))
        }
        ExprKind::Narrow { .. } | ExprKind::Within(..) => Effects::FAILS,
        ExprKind::Required(..) => CHECKS_PHP,
        ExprKind::Call(..) => Effects::CALLS_C,
        ExprKind::Transfer { .. } => RUNS_SCRIPT | Effects::LOOKS_AT_C,
        ExprKind::Length(length) => {
            Effects::FAILS.when(length.text.is_some()) | Effects::READS_C.when(length.count.is_none())
        }
        ExprKind::Read(variable, read) => of_read(&body.variables[*variable], read),
        ExprKind::Provide(memory, provision) => match provision {
            Provision::Literal(_) => NONE,
            Provision::Temporary(_) | Provision::Variable(..) => {
                Effects::BAILS.when(!matches!(body.memory[*memory].storage, Storage::Stack | Storage::Static))
            }
            Provision::Calloc { .. } | Provision::Buffer(..) => Effects::FAILS,
            Provision::Text(text) | Provision::Wide(text, _) => of_text(text, body) | Effects::FAILS,
            Provision::List { .. }
            | Provision::Handle(..)
            | Provision::Opaque(_)
            | Provision::State(_)
            | Provision::Token(_)
            | Provision::Kept { .. }
            | Provision::Callable { .. }
            | Provision::Rest { casts: false, .. } => CHECKS_PHP,
            Provision::Rest { casts: true, .. } => RUNS_SCRIPT,
        },
        // What it points to is only good once the call has begun.
        ExprKind::Callback(_) => Effects::READS_PHP,
        ExprKind::Known(..) => Effects::READS_PHP | Effects::READS_C,
        ExprKind::Nothing
        | ExprKind::Int(_)
        | ExprKind::Float(_)
        | ExprKind::ForeignCase(_)
        | ExprKind::Local(_)
        | ExprKind::Address(_)
        | ExprKind::Errno
        | ExprKind::HasFailed
        | ExprKind::First(_)
        | ExprKind::OrNull(_)
        | ExprKind::Offset(_)
        | ExprKind::Not(_)
        | ExprKind::Conditional(_)
        | ExprKind::Cast(_)
        | ExprKind::Sequence(..) => NONE,
    }
}

fn of_text(text: &Text, body: &Body) -> Effects {
    of_read(&body.variables[text.variable], &Read::Length) | Effects::READS_C.when(text.is_path)
}

/// Any other type can raise a warning on its way, and so run an error handler.
fn of_read(variable: &Variable, read: &Read) -> Effects {
    let conversion = |own: PhpType| match [PhpType::Bool, PhpType::Int].iter().any(|ty| variable.has_type(ty)) {
        _ if variable.has_type(&own) => Effects::READS_PHP,
        true => CHECKS_PHP,
        false => RUNS_SCRIPT,
    };
    match read {
        Read::Int => conversion(PhpType::Int),
        Read::Float | Read::LongDouble => conversion(PhpType::Float),
        Read::Bool => conversion(PhpType::Bool),
        Read::Length => conversion(PhpType::String),
        Read::Case(of) => conversion(PhpType::Enum(of.clone())),
        // Flushing a stream can raise a notice.
        Read::Count { casts: true, .. } | Read::Descriptor => RUNS_SCRIPT,
        Read::Elements | Read::Room if variable.is_never_null() => Effects::READS_PHP,
        Read::Count { casts: false, .. }
        | Read::Fits(_)
        | Read::IsInherited
        | Read::Elements
        | Read::Room
        | Read::HasRoom(_) => CHECKS_PHP,
        Read::Is(_) | Read::Truth | Read::IsSameString(_) | Read::IsAssigned | Read::IsPresent => Effects::READS_PHP,
    }
}
