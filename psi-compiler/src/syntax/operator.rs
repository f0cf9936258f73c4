//! C's operators.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    Minus,
    Plus,
    Not,
    Complement,
    Dereference,
    Address,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    Logic(Logic),
    Bitwise(Bitwise),
    Compare(Comparison),
    Arithmetic(Arithmetic),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Logic {
    And,
    Or,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bitwise {
    And,
    Or,
    Xor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

/// On integers, each of these can overflow or be undefined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    ShiftLeft,
    ShiftRight,
}

impl UnaryOp {
    pub const ALL: [(&str, UnaryOp); 6] = [
        ("-", UnaryOp::Minus),
        ("+", UnaryOp::Plus),
        ("!", UnaryOp::Not),
        ("~", UnaryOp::Complement),
        ("*", UnaryOp::Dereference),
        ("&", UnaryOp::Address),
    ];
}

impl BinaryOp {
    /// Each with its precedence: the greater binds more tightly.
    pub const ALL: [(&str, BinaryOp, usize); 18] = [
        ("||", BinaryOp::Logic(Logic::Or), 0),
        ("&&", BinaryOp::Logic(Logic::And), 1),
        ("|", BinaryOp::Bitwise(Bitwise::Or), 2),
        ("^", BinaryOp::Bitwise(Bitwise::Xor), 3),
        ("&", BinaryOp::Bitwise(Bitwise::And), 4),
        ("==", BinaryOp::Compare(Comparison::Equal), 5),
        ("!=", BinaryOp::Compare(Comparison::NotEqual), 5),
        ("<", BinaryOp::Compare(Comparison::Less), 6),
        ("<=", BinaryOp::Compare(Comparison::LessOrEqual), 6),
        (">", BinaryOp::Compare(Comparison::Greater), 6),
        (">=", BinaryOp::Compare(Comparison::GreaterOrEqual), 6),
        ("<<", BinaryOp::Arithmetic(Arithmetic::ShiftLeft), 7),
        (">>", BinaryOp::Arithmetic(Arithmetic::ShiftRight), 7),
        ("+", BinaryOp::Arithmetic(Arithmetic::Add), 8),
        ("-", BinaryOp::Arithmetic(Arithmetic::Subtract), 8),
        ("*", BinaryOp::Arithmetic(Arithmetic::Multiply), 9),
        ("/", BinaryOp::Arithmetic(Arithmetic::Divide), 9),
        ("%", BinaryOp::Arithmetic(Arithmetic::Remainder), 9),
    ];

    pub const ADD: BinaryOp = BinaryOp::Arithmetic(Arithmetic::Add);
    pub const SUBTRACT: BinaryOp = BinaryOp::Arithmetic(Arithmetic::Subtract);
    pub const MULTIPLY: BinaryOp = BinaryOp::Arithmetic(Arithmetic::Multiply);
    pub const DIVIDE: BinaryOp = BinaryOp::Arithmetic(Arithmetic::Divide);
    pub const EQUAL: BinaryOp = BinaryOp::Compare(Comparison::Equal);
    pub const NOT_EQUAL: BinaryOp = BinaryOp::Compare(Comparison::NotEqual);
}

impl fmt::Display for UnaryOp {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        UnaryOp::ALL.iter().filter(|row| row.1 == *self).try_for_each(|row| formatter.write_str(row.0))
    }
}

impl fmt::Display for BinaryOp {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        BinaryOp::ALL.iter().filter(|row| row.1 == *self).try_for_each(|row| formatter.write_str(row.0))
    }
}
