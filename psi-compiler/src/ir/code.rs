//! Steps, and the typed C values that they use. Everything is evaluated in the order in which it is declared here.

use psi_clang::{Bits, Layout, Type};

use super::ids::{
    ArrayId, CallbackId, Depth, ExternId, LocalId, MemoId, MemoryId, OrphansId, OutId, PreparedId, PrivateId,
    VariableId,
};
use super::literal::{Case, EnumRef, Literal};
use super::read::{Blame, Read, Text};
use super::signature::{ClassRef, Hint};
use crate::base::Span;
use crate::syntax::BinaryOp;

#[derive(Clone, Debug)]
pub enum Step {
    /// Makes a variable ready that is no element.
    Bind(VariableId),
    /// Makes a PHP local, which starts as null or as that variable.
    Declare(VariableId, Option<VariableId>),
    Let(LocalId, Expr),
    Evaluate(Expr),
    /// Writes at an address.
    Store(Expr, Stored),
    If {
        condition: Expr,
        then: Vec<Step>,
        otherwise: Vec<Step>,
    },
    /// Its cleanups run when it ends.
    Block(Vec<Step>),
    Pass(Pass),
    Jump(Jump),
    /// The loop of one conversion.
    Loop(Iteration, Vec<Step>),
    /// If `body` is about to follow a NULL pointer, `on_null` runs instead of the rest. `None` throws.
    Follow {
        body: Vec<Step>,
        on_null: Option<Vec<Step>>,
    },
    Throw(Throw),
    /// `cleanup` runs once the steps after this one in its block have ended, however they end.
    Defer {
        cleanup: Vec<Step>,
        shield: Shield,
    },
    /// What a callback gives C.
    Return(Expr),
    /// Suspends a generator, with a key and a value unless it has only just been made.
    Yield(Option<Values>),
    Private(PrivateCall),
    /// Makes a callback ready for the calls of this pass.
    Lend(CallbackId),
    Slot(SlotPlace, SlotUse),
    Own(Ownership),

    /// A call to C that can take handles, be lent callbacks, or make pointers for handles.
    Call(CallSite),
    /// Ends the impl with this, if no callback can run.
    TailCall(Expr),
    /// Fails if one of these callbacks or a kept one has.
    Pending(Vec<CallbackId>),
    /// Makes ready for the `take` that provides this.
    Taking(MemoryId),
    /// Marks the handle that was just written as in use, until the pass ends.
    Pin(OutId),
    /// C is done with a handle that it may have taken.
    Settle(MemoryId),
    /// Gives a variable the one value.
    Produce(VariableId, Values),
    /// `$array[key]`. If it `is_quiet`, a missing key is no mistake. If it `is_brief`, it is only measured or copied, at once.
    Fetch {
        array: VariableId,
        key: Values,
        element: VariableId,
        is_quiet: bool,
        is_brief: bool,
    },
    /// Assigns or `appends` the last value to a PHP local, or to its element under the keys before that.
    Change {
        local: VariableId,
        values: Values,
        appends: bool,
    },
    /// Adds a key and its value to an array.
    Insert(OutId, Values),
    /// Calls a callable, which is the callback's own if it is `None`. If it `spreads`, the last argument is a list of more.
    Invoke {
        callable: Option<VariableId>,
        arguments: Values,
        spreads: bool,
        result: VariableId,
    },

    /// Checks that the value is an array, with at most that many elements.
    Open(ArrayId, Option<u64>),
    /// Binds the variables of a struct's keys. No two `overlays` that are present may share bits.
    Unpack {
        array: ArrayId,
        keys: Vec<VariableId>,
        overlays: Vec<Overlay>,
    },
    Remember(MemoId),
    /// Makes the conversions that could run script code, ahead of the steps that need them.
    Rehearse(Vec<Step>),

    Write(OutId, Output),
    Append {
        list: OutId,
        element: OutId,
    },
    /// Gives the enclosing [`Iteration::Nodes`] one more.
    Enqueue(Expr, Option<OutId>),
    Set(Set),
    Orphans(OrphansId, Orphans),
}

/// The PHP values that `steps` write to `outs`, for one step to use.
#[derive(Clone, Debug, Default)]
pub struct Values {
    pub outs: Vec<OutId>,
    pub steps: Vec<Step>,
}

/// An ordered body, or each pass of a loop in one. What C is given within it lasts until it ends.
#[derive(Clone, Debug)]
pub struct Pass {
    pub kind: PassKind,
    pub depth: Depth,
    pub steps: Vec<Step>,
    /// Whether it must end even after a fatal error.
    pub is_shielded: bool,
    /// Whether it can hold nothing, and so shares the enclosing one.
    pub is_hollow: bool,
    /// Of a body: whether it keeps C's `errno` aside while psi is at work.
    pub keeps_errno: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PassKind {
    Impl,
    Generator,
    Private,
    Free,
    Callback,
    /// It repeats until a jump.
    Loop,
    /// It repeats for each key and value.
    Foreach(ArrayId, [VariableId; 2]),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Jump {
    Break,
    Continue,
    Return,
}

#[derive(Clone, Copy, Debug)]
pub struct SlotPlace {
    /// `None` for one of the request's.
    pub owner: Option<VariableId>,
    pub index: usize,
}

#[derive(Clone, Debug)]
pub enum SlotUse {
    /// Gives the variable its value. If that `is_brief`, it is only asked about or called, at once.
    Read { variable: VariableId, is_brief: bool },
    /// If the value `is_shared`, C may get its string without the slot.
    Assign { value: VariableId, is_shared: bool },
    /// As [`Step::Change`] does with keys, or if it `appends`. `name` is what errors call the slot.
    Change { values: Values, appends: bool, name: String },
}

#[derive(Clone, Debug)]
pub enum Ownership {
    Keep {
        handle: VariableId,
        owner: VariableId,
    },
    Release {
        kept: Released,
        owner: VariableId,
    },
    /// `handle` provides the pointer. If `c_has_had_it`, C may have freed it already.
    Take {
        handle: Expr,
        heirs: Vec<VariableId>,
        c_has_had_it: bool,
    },
    Give {
        handle: VariableId,
        owner: VariableId,
        c_has_had_it: bool,
    },
}

#[derive(Clone, Debug)]
pub enum Released {
    /// Whatever C got this pointer for.
    Pointer(Expr),
    Handle(VariableId),
}

/// What is checked before C gets a handle that a later statement may take or give.
#[derive(Clone, Debug)]
pub enum Reservation {
    /// If it `hides`, this call may free it, so scripts cannot use it meanwhile. Until the `take`, each of `releasing`
    /// undoes a `keep` of it.
    Take { handle: VariableId, hides: bool, releasing: Vec<VariableId> },
    /// The owner is `None` where it may not exist yet.
    Give { handle: VariableId, owner: Option<VariableId> },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transfer {
    Take,
    Give,
}

#[derive(Clone, Debug)]
pub struct PrivateCall {
    pub function: PrivateId,
    pub c_arguments: Vec<Expr>,
    /// Null stands in for each of the `references`, and for what is `borrowed`.
    pub arguments: Values,
    pub references: Vec<VariableId>,
    pub borrowed: Vec<Borrowed>,
    /// What its statements do to the `arguments` at these positions.
    pub transfers: Vec<(usize, Transfer)>,
    pub out: OutId,
    pub is_void: bool,
    pub lends: Vec<CallbackId>,
    pub reserves: Vec<Reservation>,
}

/// An argument of a private function that needs no reference of its own.
#[derive(Clone, Copy, Debug)]
pub struct Borrowed {
    pub position: usize,
    pub variable: VariableId,
    /// Whether it is a handle that this call has marked as in use.
    pub is_pinned: bool,
}

#[derive(Clone, Debug)]
pub enum Stored {
    Value(Expr, Option<Bits>),
    /// A pointer for a field of this handle's C object, which is NULL again once that pass ends.
    Lent(Expr, VariableId, Depth),
    /// That many bytes from a struct or an array.
    Copy(Expr, u64),
    /// A string of at most that many bytes.
    Chars(Text, u64),
    Zeroes(u64),
}

#[derive(Clone, Debug)]
pub enum Iteration {
    /// A PHP array's values, each with its slot in a C array. If that `has_plain_ints`, they may be copied at once.
    Elements { array: ArrayId, element: VariableId, slots: Option<Items>, has_plain_ints: Option<Type> },
    /// That many items of a C array.
    Items(Items, Expr),
    /// The nodes of a linked structure, from `first` on. `outs` are the place for the first, and the name for each's.
    Nodes { first: Expr, node: LocalId, outs: Option<[OutId; 2]> },
}

/// `current` holds each item's address in turn.
#[derive(Clone, Debug)]
pub struct Items {
    pub start: Expr,
    pub stride: u64,
    pub current: LocalId,
}

#[derive(Clone, Debug)]
pub enum Throw {
    /// Each with the text of the condition that failed.
    Precondition(String),
    Postcondition(String),
    Exception {
        class: String,
        message: Box<Expr>,
        code: Box<Expr>,
    },
    /// The values are the message, the code, and one for each of the properties.
    Values {
        class: String,
        properties: Vec<String>,
        values: Values,
    },
}

/// How a fatal error is kept from skipping a cleanup.
#[derive(Clone, Debug)]
pub enum Shield {
    NotNeeded,
    Always,
    /// Not while the heap has room and these arguments are plain: then `quietly` stands in for the steps.
    UnlessQuiet {
        arguments: Vec<usize>,
        quietly: Vec<Step>,
    },
}

#[derive(Clone, Debug)]
pub struct CallSite {
    /// It needs nothing of PHP: whatever can fail has come before.
    pub action: Expr,
    pub result: LocalId,
    pub errno: Option<LocalId>,
    /// The handles that it closes, if the arguments' `take` was reached.
    pub takes: Vec<MemoryId>,
    /// The `take`s of other calls, whose handles no longer keep their parents from being taken.
    pub follows: Vec<MemoryId>,
    /// The handles that keep alive what the taken ones kept.
    pub heirs: Vec<VariableId>,
    /// The callbacks that are valid while it runs.
    pub lends: Vec<CallbackId>,
    pub reserves: Vec<Reservation>,
    /// The handles that are made before it, and given their pointers right after it.
    pub adopts: Vec<(PreparedId, NewHandle)>,
}

/// A union's member: its key, and the bits that it covers.
#[derive(Clone, Debug)]
pub struct Overlay {
    pub key: VariableId,
    pub name: String,
    pub bits: std::ops::Range<u64>,
}

/// Assigns what `body` writes to a by-reference argument, if that was passed.
#[derive(Clone, Debug)]
pub struct Set {
    pub argument: usize,
    /// The C string that `body` would copy, if the old string's memory may serve for it instead.
    pub reuse: Option<Expr>,
    pub out: OutId,
    pub body: Vec<Step>,
    /// Whether nothing is left that the old value's destructor could disturb.
    pub is_last: bool,
}

#[derive(Clone, Debug)]
pub enum Orphans {
    Count,
    /// Each pointer has its handle.
    Settle,
    /// Unless settled, walks the result again.
    Search(Vec<Step>),
    /// Frees the pointer, unless it was among those counted.
    Report(Expr, ClassRef),
}

/// How a C value becomes a PHP value.
#[derive(Clone, Debug)]
pub enum Output {
    Constant(Literal),
    Bool(Expr),
    Int(Expr),
    Float(Expr),
    /// The case with this value.
    Case(EnumRef, Expr),
    /// A number in decimal.
    Decimal(Expr),
    /// An 8-bit integer as a string of one byte.
    Byte(Expr),
    /// Up to a NUL, or at most `room` bytes. If it `is_quiet`, a long one shields itself.
    CString {
        pointer: Expr,
        room: Option<u64>,
        is_quiet: bool,
    },
    /// `hands_over` says that this is a `buffer`, and is not needed afterwards.
    Bytes {
        start: Expr,
        length: Expr,
        hands_over: bool,
    },
    /// An array with these keys, and the places for their values.
    Fields(Vec<(String, OutId)>),
    /// An empty list with room for that many.
    List(Expr),
    Handle(NewHandle),
    /// The handle at the address that [`ExprKind::Known`] gives.
    Known(ClassRef, Expr),
    New(ClassRef, Values),
    /// A handle that is yet to get its pointer.
    Unmade(ClassRef),
    /// `zval(p)`.
    Opaque(Expr),
    /// Units of that many bits as UTF-8, up to a zero or for at most `room` bytes.
    Wide {
        pointer: Expr,
        bits: u32,
        room: Option<u64>,
    },
    /// A PHP value, which must have the type in `check`. If it `moves`, it is a local that is not needed afterwards.
    Variable {
        variable: VariableId,
        check: Option<Hint>,
        moves: bool,
    },
    /// Strings, ints and nulls as one string.
    Joined(Values),
    /// The key that comes next, in an array or a generator.
    NextKey,
}

#[derive(Clone, Debug)]
pub struct NewHandle {
    /// `None` for an `object`.
    pub class: Option<ClassRef>,
    pub role: Role,
    pub parents: Vec<VariableId>,
    /// The taken handles whose heir it is.
    pub inherits: Vec<MemoryId>,
    /// Or a struct, which is copied into the object.
    pub pointer: Expr,
    pub adoption: Adoption,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Owner,
    View,
    /// A callback's argument, closed when the callback returns.
    Loan,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Adoption {
    /// Nothing is lost if it never happens.
    OnTheSpot,
    Prepared(PreparedId),
    Counted(OrphansId),
    /// `$this = …`: this variable is the handle.
    Constructed(VariableId),
    /// The same for an [`Output::Unmade`], which is then written.
    Returned(VariableId),
}

/// A struct or an array evaluates to its address.
#[derive(Clone, Debug)]
pub struct Expr {
    pub ty: Type,
    pub kind: ExprKind,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    Nothing,
    /// An integer, a `_Bool` or an address.
    Int(i128),
    Float(f64),
    /// The value of a case that another block declares.
    ForeignCase(Case),
    Local(LocalId),
    /// The address of a variable or a function.
    Address(ExternId),
    Callback(CallbackId),
    /// The address of an ordered body's `errno`.
    Errno,
    /// In a cleanup: whether its block has failed.
    HasFailed,
    /// The position of the first condition that holds, or their number.
    First(Vec<Expr>),
    /// An index, which must lie between 0 and the second.
    Within(Box<[Expr; 2]>, Blame),
    Load(Box<Expr>, Option<Bits>),
    /// The address of the PHP object that has this pointer, or NULL.
    Known(ClassRef, Box<Expr>),
    /// A pointer about to be followed, with its text.
    Followed(Box<Expr>, String),
    /// NULL where the pointer would have to follow one.
    OrNull(Box<Expr>),
    /// A pointer and a number of bytes.
    Offset(Box<[Expr; 2]>),
    Not(Box<Expr>),
    /// Both operands are exact integers, floats of one type, pointers, or, for `&&` and `||`, `_Bool`s.
    Binary(BinaryOp, Box<[Expr; 2]>),
    Conditional(Box<[Expr; 3]>),
    /// As a cast does.
    Cast(Box<Expr>),
    /// With a range check: that of the type, or else of a bitfield with this width.
    Narrow {
        value: Box<Expr>,
        width: Option<u32>,
        is_computed: bool,
        blame: Blame,
    },
    /// A struct comes back through a first argument.
    Call(ExternId, Vec<Expr>),
    /// `stream_read`, or `stream_write` if it `writes`, with the pointer and the length.
    Transfer {
        stream: VariableId,
        writes: bool,
        bytes: Box<[Expr; 2]>,
    },
    Sequence(Vec<Step>, Box<Expr>),
    Length(Box<Length>),
    Read(VariableId, Read),
    Provide(MemoryId, Provision),
    /// A pointer for a parameter that C has declared never NULL.
    Required(VariableId, Box<Expr>),
}

/// How many items there are at `start`.
#[derive(Clone, Debug)]
pub struct Length {
    pub start: Expr,
    /// `None` counts up to a NULL.
    pub count: Option<Expr>,
    pub stride: u64,
    /// The size in bytes of the memory, where the types tell it.
    pub room: Option<u64>,
    /// What to call a count that does not fit. `None` takes it for zero.
    pub text: Option<String>,
}

/// What psi gives C a pointer to.
#[derive(Clone, Debug)]
pub enum Provision {
    Literal(Vec<u8>),
    /// It is zeroed.
    Temporary(Layout),
    /// A C local within that many blocks. It is zeroed too.
    Variable(Layout, usize),
    Calloc {
        sizes: Box<[Expr; 2]>,
        align: u64,
        blame: Blame,
    },
    Buffer(Box<Expr>, Blame),
    /// Room for an array's elements, and zeroes for as many more as make `least`.
    List {
        array: ArrayId,
        stride: u64,
        align: u64,
        least: u64,
        is_terminated: bool,
    },
    Text(Text),
    /// UTF-8 in units of that many bits.
    Wide(Text, u32),
    /// A handle's own pointer, and where `take` says so. Its memory stands for the hold on the handle.
    Handle(VariableId, Option<Span>),
    /// The memory that has a handle's C state.
    State(VariableId),
    /// `token($this)`.
    Token(VariableId),
    /// The token of `keep($array, $owner)`.
    Kept {
        value: VariableId,
        owner: VariableId,
    },
    /// The token of `zval($x)`.
    Opaque(VariableId),
    /// The token of `keep($fn, $owner)`.
    Callable {
        callable: VariableId,
        owner: VariableId,
    },
    /// `...$rest`, from that argument on, and a NULL before `sentinel` of the last.
    Rest {
        first: usize,
        /// Whether all but numbers become strings, which may hold NUL bytes.
        casts: bool,
        sentinel: Option<usize>,
    },
}
