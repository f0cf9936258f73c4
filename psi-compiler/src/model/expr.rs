//! Typed C values. A struct or an array evaluates to its address.

use psi_clang::{Bits, Layout, Type};

use super::{ExternId, LocalId, PhpType, VariableId, types};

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
    /// A string literal.
    Text(Vec<u8>),
    Local(LocalId),
    Errno,
    /// The address of a variable or a function.
    Address(ExternId),
    Load(Box<Expr>, Option<Bits>),
    /// Writes at an address.
    Store(Box<Expr>, Box<Fill>),
    /// A pointer about to be followed, with its text.
    Followed(Box<Expr>, String),
    /// A pointer and a number of bytes.
    Offset(Box<[Expr; 2]>),
    /// `!` on a `_Bool`, `~` on an exact integer, or `-` on a `double`.
    Unary(&'static str, Box<Expr>),
    /// Both operands are exact integers, `double`s, pointers, or, for `&&` and `||`, `_Bool`s.
    Binary(&'static str, Box<[Expr; 2]>),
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
    Call {
        callee: ExternId,
        arguments: Vec<Expr>,
    },

    /// The address of zeroed memory, after the fill.
    Temporary(Layout, Option<Box<Fill>>),
    Calloc {
        count: Box<Expr>,
        size: Box<Expr>,
        align: u64,
        blame: Blame,
    },
    Buffer(Box<Expr>, Blame),
    /// A C array with room for at least that many elements.
    List {
        elements: Box<Elements>,
        align: u64,
        least: u64,
    },
    /// Its temporaries stay until the request ends.
    Lasting(Box<Expr>),

    Read(VariableId, Read),
    String(Text, Lifetime),
    /// A handle's pointer. If `checked`, it must be of this expression's type.
    Handle {
        variable: VariableId,
        checked: bool,
    },
    /// `zval($x)`.
    Opaque(VariableId),
    KeptCallable {
        callable: VariableId,
        owner: VariableId,
    },
    /// An index into the body's callbacks.
    Callback(usize),
    /// `...$rest`, from that argument on.
    Rest {
        first: usize,
        allows_nul: bool,
    },
    /// NULL if the variable is null, and otherwise the pointer.
    UnlessNull(VariableId, Box<Expr>),
    /// A pointer for a parameter that C has declared never NULL.
    Required(VariableId, Box<Expr>),
}

#[derive(Clone, Debug)]
pub enum Read {
    Int,
    Float,
    Bool,
    Length,
    Count {
        casts: bool,
    },
    /// `None` asks for null.
    Is(Option<PhpType>),
}

/// A PHP string, and what is checked of it.
#[derive(Clone, Debug)]
pub struct Text {
    pub variable: VariableId,
    /// Whether null is NULL, rather than a wrong or empty string.
    pub nullable: bool,
    pub refuses_nul: bool,
    pub is_path: bool,
    pub least: u64,
}

#[derive(Clone, Debug)]
pub enum Lifetime {
    Borrowed,
    Copied,
    Kept { owner: VariableId, writable: bool },
}

/// What a range error names: the variable itself, or else that text, with the variable's argument.
#[derive(Clone, Debug)]
pub struct Blame {
    pub variable: Option<VariableId>,
    pub subject: Option<String>,
}

/// What to write into zeroed memory.
#[derive(Clone, Debug)]
pub enum Fill {
    Value(Expr, Option<Bits>),
    /// That many bytes from a struct or an array.
    Copy(Expr, u64),
    /// A string of at most that many bytes.
    Chars(Text, u64),
    Struct {
        source: ArraySource,
        keys: Vec<VariableId>,
        members: Vec<Member>,
    },
    /// At most that many elements.
    Elements(Box<Elements>, u64),
}

#[derive(Clone, Copy, Debug)]
pub struct ArraySource {
    pub variable: VariableId,
    /// Whether other values are cast to arrays, and unknown keys ignored.
    pub casts: bool,
}

#[derive(Clone, Debug)]
pub struct Member {
    pub name: String,
    pub offset: u64,
    pub fill: Fill,
    /// The key without which the member stays zero.
    pub key: Option<VariableId>,
    /// For a union's member, the bits that it covers.
    pub overlay: Option<(u64, u64)>,
}

#[derive(Clone, Debug)]
pub struct Elements {
    pub source: ArraySource,
    pub element: VariableId,
    pub stride: u64,
    pub fill: Fill,
}

impl Expr {
    pub fn new(ty: Type, kind: ExprKind) -> Expr {
        Expr { ty, kind }
    }

    pub fn int(value: impl Into<i128>) -> Expr {
        Expr::new(types::exact(), ExprKind::Int(value.into()))
    }

    pub fn constant(&self) -> Option<i128> {
        if let ExprKind::Int(value) = self.kind { Some(value) } else { None }
    }

    /// Whether it only follows pointers.
    pub fn only_reads(&self) -> bool {
        match &self.kind {
            ExprKind::Load(one, _) | ExprKind::Followed(one, _) | ExprKind::Cast(one) => one.only_reads(),
            ExprKind::Offset(two) => two.iter().all(Expr::only_reads),
            kind => matches!(kind, ExprKind::Local(_) | ExprKind::Int(_) | ExprKind::Address(_)),
        }
    }

    /// Whether evaluating it could touch PHP, if only to throw. Following NULL does not count.
    pub fn needs_php(&self) -> bool {
        use ExprKind::*;
        match &self.kind {
            Nothing | Int(_) | Float(_) | Text(_) | Local(_) | Errno | Address(_) | Temporary(_, None) => false,
            Load(one, _) | Followed(one, _) | Unary(_, one) | Cast(one) => one.needs_php(),
            Binary("+" | "-" | "*" | "/" | "%" | "<<" | ">>", two) if types::is_exact(&two[0].ty) => true,
            Offset(two) | Binary(_, two) => two.iter().any(Expr::needs_php),
            Conditional(three) => three.iter().any(Expr::needs_php),
            Call { arguments, .. } => arguments.iter().any(Expr::needs_php),
            Store(address, fill) => {
                address.needs_php() || !matches!(&**fill, Fill::Value(value, _) if !value.needs_php())
            }
            _ => true,
        }
    }
}
