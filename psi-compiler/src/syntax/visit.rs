//! Building syntax, walking it, and asking what it is.

use super::builtin::{Builtin, ToC, ToPhp};
use super::operator::UnaryOp;
use super::tree::{
    Block, Call, Designator, Expr, ExprKind, Instruction, InstructionKind, Name, Qualifier, Statement, StatementKind,
};
use crate::base::Span;

impl Call {
    pub fn new(name: Name, arguments: Vec<Expr>) -> Call {
        let are_variables: Vec<bool> = arguments.iter().map(|argument| argument.as_variable().is_some()).collect();
        Call { builtin: Builtin::resolve(&name.text, &are_variables), name, arguments, is_checked: true }
    }

    /// Whatever its arguments are.
    pub fn has_name_of(&self, builtin: ToC) -> bool {
        Builtin::ToC(builtin).is_named(&self.name.text)
    }
}

/// Generates the shared and the mutable way to the parts of expressions and statements from one list.
macro_rules! parts {
    ($operands:ident, $exprs:ident, $iter:ident, $($mut:tt)?) => {
        impl Expr {
            pub fn $operands(&$($mut)? self) -> Vec<&$($mut)? Expr> {
                use ExprKind::*;
                match &$($mut)? self.kind {
                    Int { .. } | Float(_) | String(_) | Bool(_) | Null | Name(_) | Variable(_) | RequestSlot(_) | SizeOfType(_) | Ellipsis(None) => Vec::new(),
                    Unary(_, one) | Field(one, _) | Cast(_, one) | SizeOf(one) | Ellipsis(Some(one)) | Static(one) | Qualified(_, one)
                    | NextElement(one) => vec![one],
                    Binary(_, two) | Assign(two) | Update(_, two) | Index(two) | Coalesce(two) => two.$iter().collect(),
                    Indirect(callee, arguments) => [&$($mut)? **callee].into_iter().chain(arguments).collect(),
                    Array(entries) => entries.$iter().flat_map(|(key, value)| key.$iter().chain([value])).collect(),
                    Throw(throw) => throw.$exprs(),
                    Do(block) => block.$exprs(),
                    Match(choice) => {
                        let super::tree::Match { subject, arms, default } = &$($mut)? **choice;
                        let arms = arms.$iter().flat_map(|(cases, value)| cases.$iter().chain([value]));
                        [subject].into_iter().chain(arms).chain(default).collect()
                    }
                    Braces(members) => {
                        let parts = members.$iter().flat_map(|super::tree::Member { designators, value }| {
                            let indexes = designators.$iter().filter_map(|part| if let Designator::Index(index) = part { Some(index) } else { None });
                            indexes.chain([value])
                        });
                        parts.collect()
                    }
                    Conditional(three) => three.$iter().collect(),
                    Call(self::Call { arguments, .. }) | Invoke(_, arguments) | New(_, arguments) => arguments.$iter().collect(),
                    Callback(callback) => {
                        let super::tree::Callback { via, value, then, fallback, .. } = &$($mut)? **callback;
                        via.$iter().chain([value]).chain(then.$iter().map(|(_, then)| then)).chain(fallback).collect()
                    }
                }
            }
        }

        impl Statement {
            pub fn $exprs(&$($mut)? self) -> Vec<&$($mut)? Expr> {
                use StatementKind::*;
                match &$($mut)? self.kind {
                    Let { value: one, .. } | Set { result: one, .. } | PreAssert(one) | PostAssert(one) => vec![one],
                    Return { value, result } => [value].into_iter().chain(result).collect(),
                    Free(many) => many.$iter().collect(),
                    Throw { throw, condition } => throw.$exprs().into_iter().chain([condition]).collect(),
                    Do(block) => block.$exprs(),
                }
            }
        }

        impl super::tree::Throw {
            pub fn $exprs(&$($mut)? self) -> Vec<&$($mut)? Expr> {
                let Self { message, code, properties, .. } = self;
                [message].into_iter().chain(code).chain(properties.$iter().map(|(_, value)| value)).collect()
            }
        }

        impl Block {
            /// Those of its inner blocks too.
            pub fn $exprs(&$($mut)? self) -> Vec<&$($mut)? Expr> {
                use InstructionKind::*;
                let parts = self.instructions.$iter().flat_map(|instruction| match &$($mut)? instruction.kind {
                    Break | Continue => Vec::new(),
                    Let(_, one) | Evaluate(one) => vec![one],
                    Declare(_, optional) | Return(optional) => optional.$iter().collect(),
                    Block(block) | Defer { cleanup: block, .. } => block.$exprs(),
                    If { condition, then, otherwise } => {
                        [condition].into_iter().chain([then].into_iter().chain(otherwise).flat_map(Self::$exprs)).collect()
                    }
                    Loop { condition, next, body } => condition.$iter().chain(next).chain(body.$exprs()).collect(),
                    Foreach { array, body, .. } => [array].into_iter().chain(body.$exprs()).collect(),
                    Yield { key, value } => key.$iter().chain([value]).collect(),
                });
                parts.collect()
            }
        }
    };
}
parts!(operands, exprs, iter,);
parts!(operands_mut, exprs_mut, iter_mut, mut);

impl Statement {
    /// Its expressions and all within them.
    pub fn descendants(&self) -> impl Iterator<Item = &Expr> {
        self.exprs().into_iter().flat_map(Expr::descendants)
    }
}

impl Block {
    /// `{ return value; }`
    pub fn returning(value: Expr, span: Span) -> Block {
        Block { instructions: vec![Instruction { kind: InstructionKind::Return(Some(value)), span }], end: span }
    }

    pub fn descendants(&self) -> impl Iterator<Item = &Expr> {
        self.exprs().into_iter().flat_map(Expr::descendants)
    }

    /// `{ expr; }`
    pub fn evaluating(expr: Expr) -> Block {
        Block {
            end: expr.span,
            instructions: vec![Instruction { span: expr.span, kind: InstructionKind::Evaluate(expr) }],
        }
    }

    pub fn unchecked(mut self) -> Block {
        self.exprs_mut().into_iter().for_each(Expr::uncheck);
        self
    }

    /// Its instructions and those of its inner blocks, but no callback's.
    pub fn all_instructions(&self) -> Vec<&Instruction> {
        let mut all = Vec::new();
        for instruction in &self.instructions {
            all.push(instruction);
            all.extend(instruction.blocks().into_iter().flat_map(Self::all_instructions));
        }
        all
    }
}

impl Instruction {
    /// Those directly within it.
    pub fn blocks(&self) -> Vec<&Block> {
        use InstructionKind::*;
        match &self.kind {
            Block(body) | Loop { body, .. } | Foreach { body, .. } | Defer { cleanup: body, .. } => vec![body],
            If { then, otherwise, .. } => [then].into_iter().chain(otherwise).collect(),
            Declare(..) | Let(..) | Evaluate(_) | Break | Continue | Return(_) | Yield { .. } => Vec::new(),
        }
    }
}

impl Expr {
    /// The variable for the owner in `keep($x, return)`. No `$name` can be written with brackets.
    pub const RETURNED: &str = "(return)";

    pub fn int(value: usize, span: Span) -> Expr {
        Expr { kind: ExprKind::Int { value: value as i128, unsigned_bits: None }, span }
    }

    pub fn variable(name: &str, span: Span) -> Expr {
        Expr { kind: ExprKind::Variable(name.into()), span }
    }

    pub fn builtin(builtin: Builtin, arguments: Vec<Expr>, span: Span) -> Expr {
        let call = Call { name: Name::new(builtin.name(), span), builtin: Some(builtin), arguments, is_checked: true };
        Expr { kind: ExprKind::Call(call), span }
    }

    /// No `check` follows any call in it.
    pub fn unchecked(mut self) -> Expr {
        self.uncheck();
        self
    }

    fn uncheck(&mut self) {
        if let ExprKind::Call(call) = &mut self.kind {
            call.is_checked = false;
        }
        self.operands_mut().into_iter().for_each(Expr::uncheck);
    }

    pub fn qualified(self, qualifier: Qualifier) -> Expr {
        Expr { span: self.span, kind: ExprKind::Qualified(qualifier, Box::new(self)) }
    }

    /// This expression and all within it, outermost and leftmost first.
    pub fn descendants(&self) -> impl Iterator<Item = &Expr> {
        let mut stack = vec![self];
        std::iter::from_fn(move || stack.pop().inspect(|expr| stack.extend(expr.operands().into_iter().rev())))
    }

    pub fn unqualified(&self) -> &Expr {
        if let ExprKind::Qualified(_, inner) = &self.kind { inner.unqualified() } else { self }
    }

    pub fn has(&self, wanted: Qualifier) -> bool {
        matches!(&self.kind, ExprKind::Qualified(qualifier, inner) if *qualifier == wanted || inner.has(wanted))
    }

    pub fn as_call(&self) -> Option<&Call> {
        if let ExprKind::Call(call) = &self.unqualified().kind { Some(call) } else { None }
    }

    /// The built-in and its arguments, if this is one that gives a C value.
    pub fn as_to_c(&self) -> Option<(ToC, &[Expr])> {
        let call = self.as_call()?;
        if let Builtin::ToC(builtin) = call.builtin? { Some((builtin, &call.arguments)) } else { None }
    }

    /// The built-in and its arguments, if this is one that gives a PHP value.
    pub fn as_to_php(&self) -> Option<(ToPhp, &[Expr])> {
        let call = self.as_call()?;
        if let Builtin::ToPhp(builtin) = call.builtin? { Some((builtin, &call.arguments)) } else { None }
    }

    pub fn is(&self, wanted: ToC) -> bool {
        self.as_to_c().is_some_and(|(builtin, _)| builtin == wanted)
    }

    /// Whether it reads or writes a stream, which can run script code.
    pub fn transfers_bytes(&self) -> bool {
        self.is(ToC::StreamRead) || self.is(ToC::StreamWrite)
    }

    pub fn is_builtin(&self) -> bool {
        self.as_call().is_some_and(|call| call.builtin.is_some())
    }

    pub fn is_result(&self) -> bool {
        self.as_to_php().is_some() || matches!(self.kind, ExprKind::Array(_) | ExprKind::New(..))
    }

    /// Whether this is a result, or a choice with one among its branches.
    pub fn leads_to_result(&self) -> bool {
        self.is_result() || self.branches().into_iter().any(Expr::leads_to_result)
    }

    /// What a choice chooses between.
    pub fn branches(&self) -> Vec<&Expr> {
        match &self.kind {
            ExprKind::Conditional(parts) => parts[1..].iter().collect(),
            ExprKind::Coalesce(parts) => parts.iter().collect(),
            ExprKind::Match(choice) => choice.arms.iter().map(|(_, value)| value).chain(&choice.default).collect(),
            _ => Vec::new(),
        }
    }

    /// What it assigns to, if it is an assignment.
    pub fn target(&self) -> Option<&Expr> {
        if let ExprKind::Assign(parts) | ExprKind::Update(_, parts) = &self.kind { Some(&parts[0]) } else { None }
    }

    /// What is left without any `[key]` and `[]`.
    pub fn without_keys(&self) -> &Expr {
        match &self.kind {
            ExprKind::Index(parts) => parts[0].without_keys(),
            ExprKind::NextElement(list) => list.without_keys(),
            _ => self,
        }
    }

    pub fn without_casts(&self) -> &Expr {
        if let ExprKind::Cast(_, inner) = &self.kind { inner.without_casts() } else { self }
    }

    pub fn as_name(&self) -> Option<&str> {
        if let ExprKind::Name(name) = &self.unqualified().kind { Some(name) } else { None }
    }

    pub fn as_variable(&self) -> Option<&str> {
        if let ExprKind::Variable(name) = &self.unqualified().kind { Some(name) } else { None }
    }

    /// How many `*` it starts with.
    pub fn stars(&self) -> usize {
        if let ExprKind::Unary(UnaryOp::Dereference, inner) = &self.kind { inner.stars() + 1 } else { 0 }
    }

    /// What is left without any leading `*`.
    pub fn without_stars(&self) -> &Expr {
        if let ExprKind::Unary(UnaryOp::Dereference, inner) = &self.kind { inner.without_stars() } else { self }
    }

    /// Whether both are written alike, wherever they stand.
    pub fn is_like(&self, other: &Expr) -> bool {
        use ExprKind::*;
        let is_same_node = match (&self.kind, &other.kind) {
            (Int { value: one, .. }, Int { value: other, .. }) => one == other,
            (Name(one), Name(other)) | (Variable(one), Variable(other)) | (RequestSlot(one), RequestSlot(other)) => {
                one == other
            }
            (String(one), String(other)) => one == other,
            (Unary(one, _), Unary(other, _)) => one == other,
            (Binary(one, _), Binary(other, _)) => one == other,
            (Field(_, one), Field(_, other))
            | (Cast(one, _), Cast(other, _))
            | (SizeOfType(one), SizeOfType(other)) => one.text == other.text,
            (Call(one), Call(other)) => one.name.text == other.name.text,
            (Null, Null) | (Index(_), Index(_)) | (Conditional(_), Conditional(_)) | (SizeOf(_), SizeOf(_)) => true,
            _ => false,
        };
        let (own, others) = (self.operands(), other.operands());
        is_same_node && own.len() == others.len() && own.iter().zip(others).all(|(own, other)| own.is_like(other))
    }
}
