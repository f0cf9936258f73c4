//! The language's own functions. Their names stand here and nowhere else.

use std::fmt;
use std::ops::RangeInclusive;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Builtin {
    ToC(ToC),
    ToPhp(ToPhp),
}

/// It gives a C value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ToC {
    Intval,
    Floatval,
    Boolval,
    Strval,
    Pathval,
    Strlen,
    Count,
    Arrval,
    Objval,
    Take,
    Zval,
    Keep,
    Release,
    Give,
    Token,
    Forked,
    Calloc,
    Buffer,
    Overlay,
    StreamRead,
    StreamWrite,
    StreamFd,
    Is(TypeTest),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypeTest {
    Null,
    Bool,
    Int,
    Float,
    String,
    Array,
}

/// It gives a PHP value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ToPhp {
    Int,
    Float,
    Bool,
    String,
    Array,
    Object,
    View,
    Known,
    Void,
    Zval,
    Format,
}

/// What the first argument must be for a call to be ours.
#[derive(Clone, Copy, PartialEq, Eq)]
enum First {
    Anything,
    Variable,
    /// There is one, and it is no `$variable`.
    CValue,
}

const ANY: usize = usize::MAX;

/// Each with the numbers of arguments that it takes. Of two with one name, the first that fits counts.
const TABLE: [(&str, Builtin, RangeInclusive<usize>, First); 39] = {
    use Builtin::{ToC as C, ToPhp as Php};
    use First::{Anything, CValue, Variable};
    [
        ("to_int", Php(ToPhp::Int), 1..=1, Anything),
        ("to_float", Php(ToPhp::Float), 1..=1, Anything),
        ("to_bool", Php(ToPhp::Bool), 1..=1, Anything),
        ("to_string", Php(ToPhp::String), 1..=2, Anything),
        ("to_array", Php(ToPhp::Array), 1..=ANY, Anything),
        ("to_object", Php(ToPhp::Object), 1..=ANY, Anything),
        ("to_view", Php(ToPhp::View), 1..=ANY, Anything),
        ("to_known", Php(ToPhp::Known), 1..=1, Anything),
        ("void", Php(ToPhp::Void), 1..=1, Anything),
        ("format", Php(ToPhp::Format), 1..=ANY, Anything),
        ("zval", Php(ToPhp::Zval), 1..=1, CValue),
        ("zval", C(ToC::Zval), 1..=1, Anything),
        ("intval", C(ToC::Intval), 1..=1, Anything),
        ("floatval", C(ToC::Floatval), 1..=1, Anything),
        ("boolval", C(ToC::Boolval), 1..=1, Anything),
        ("strval", C(ToC::Strval), 1..=1, Anything),
        ("pathval", C(ToC::Pathval), 1..=1, Anything),
        ("strlen", C(ToC::Strlen), 1..=1, Variable),
        ("count", C(ToC::Count), 1..=1, Variable),
        ("arrval", C(ToC::Arrval), 1..=ANY, Anything),
        ("objval", C(ToC::Objval), 1..=1, Anything),
        ("take", C(ToC::Take), 1..=1, Anything),
        ("keep", C(ToC::Keep), 2..=2, Anything),
        ("release", C(ToC::Release), 2..=2, Anything),
        ("give", C(ToC::Give), 2..=2, Anything),
        ("token", C(ToC::Token), 1..=1, Anything),
        ("forked", C(ToC::Forked), 0..=0, Anything),
        ("calloc", C(ToC::Calloc), 2..=2, Anything),
        ("buffer", C(ToC::Buffer), 1..=1, Anything),
        ("overlay", C(ToC::Overlay), 2..=ANY, Anything),
        ("stream_read", C(ToC::StreamRead), 3..=3, Anything),
        ("stream_write", C(ToC::StreamWrite), 3..=3, Anything),
        ("stream_fd", C(ToC::StreamFd), 1..=1, Anything),
        ("is_null", C(ToC::Is(TypeTest::Null)), 1..=1, Anything),
        ("is_bool", C(ToC::Is(TypeTest::Bool)), 1..=1, Anything),
        ("is_int", C(ToC::Is(TypeTest::Int)), 1..=1, Anything),
        ("is_float", C(ToC::Is(TypeTest::Float)), 1..=1, Anything),
        ("is_string", C(ToC::Is(TypeTest::String)), 1..=1, Anything),
        ("is_array", C(ToC::Is(TypeTest::Array)), 1..=1, Anything),
    ]
};

fn is_spelling_of(builtin: &str, name: &str) -> bool {
    builtin.eq_ignore_ascii_case(name.strip_prefix("psi\\").unwrap_or(name))
}

impl Builtin {
    /// `are_variables` says of each argument whether it is a `$variable`.
    pub fn resolve(name: &str, are_variables: &[bool]) -> Option<Builtin> {
        let fits = |first| match first {
            First::Anything => true,
            First::Variable => are_variables == [true],
            First::CValue => are_variables.first() == Some(&false),
        };
        TABLE.iter().find(|row| is_spelling_of(row.0, name) && fits(row.3)).map(|row| row.1)
    }

    /// Whether a call of this name is this built-in, given the right arguments.
    pub fn is_named(self, name: &str) -> bool {
        is_spelling_of(self.name(), name)
    }

    /// Whether no private function may have this name.
    pub fn is_reserved(name: &str) -> bool {
        TABLE.iter().any(|row| row.0.eq_ignore_ascii_case(name) && !row.1.gives_way())
    }

    /// Whether a C function or a private one of its name hides it.
    pub fn gives_way(self) -> bool {
        use ToC::{Forked, Give, Overlay, Release, StreamFd, StreamRead, StreamWrite, Token};
        matches!(
            self,
            Builtin::ToPhp(ToPhp::Format | ToPhp::Known)
                | Builtin::ToC(Overlay | Release | Give | Token | Forked | StreamRead | StreamWrite | StreamFd)
        )
    }

    fn row(self) -> (&'static str, RangeInclusive<usize>) {
        let row = TABLE.into_iter().find(|row| row.1 == self).expect("every built-in is in the table");
        (row.0, row.2)
    }

    pub fn name(self) -> &'static str {
        self.row().0
    }

    pub fn argument_counts(self) -> RangeInclusive<usize> {
        self.row().1
    }

    /// The names that are ours whatever their arguments, of those that are `wanted`.
    pub fn names(wanted: fn(Builtin) -> bool) -> impl Iterator<Item = &'static str> + Clone {
        TABLE.into_iter().filter(move |row| row.3 == First::Anything && wanted(row.1)).map(|row| row.0)
    }
}

impl fmt::Display for ToC {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(Builtin::ToC(*self).name())
    }
}

impl fmt::Display for ToPhp {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(Builtin::ToPhp(*self).name())
    }
}
