//! Random ordered bodies, and their text.

use std::fmt::{self, Display, Formatter};

use psi_tests::Random;

/// Each number tells one statement from the others, in the log and in the results.
pub enum Statement {
    Log(usize),
    /// Changes the C local `x`, on which the conditions depend.
    Mix(usize),
    /// Adds to the PHP local `$text`.
    Append(usize),
    /// Calls the callable, which throws on the call that the test chooses.
    Ask(usize),
    If(usize, Block, Block),
    Nested(Block),
    For(usize, Block),
    Foreach(Block),
    Defer(Block),
    Undo(Block),
    /// C calls it twice, and logs each time.
    Callback(Block),
    Break,
    Continue,
    Return,
    Throw(usize),
    Yield(usize),
}

pub struct Block(pub Vec<Statement>);

/// What the statements around it allow.
#[derive(Clone, Copy, Default)]
pub struct Place {
    can_yield: bool,
    is_in_loop: bool,
    is_in_cleanup: bool,
    is_in_callback: bool,
    depth: usize,
}

impl Place {
    pub fn of_body(can_yield: bool) -> Place {
        Place { can_yield, ..Place::default() }
    }
}

impl Block {
    pub fn generate(random: &mut Random, place: Place) -> Block {
        let count = if place.depth == 0 { 6 } else { 1 + random.below(4) };
        Block((0..count).map(|_| Statement::generate(random, Place { depth: place.depth + 1, ..place })).collect())
    }
}

impl Statement {
    fn generate(random: &mut Random, place: Place) -> Statement {
        let (number, choice) = (random.below(100), random.below(24));
        let (nests, leaves) = (place.depth < 4, !place.is_in_cleanup);
        let cleanup = Place { is_in_cleanup: true, is_in_loop: false, can_yield: false, ..place };
        let mut inner = |place| Block::generate(random, place);
        // Without a condition, a jump would leave little else to run.
        let sometimes = |jump| Statement::If(2 + number % 3, Block(vec![jump]), Block(Vec::new()));
        match choice {
            0..3 if nests => Statement::Defer(inner(cleanup)),
            3..5 if nests => Statement::Undo(inner(cleanup)),
            5 if nests => Statement::If(2, inner(place), inner(place)),
            6 if nests => Statement::Nested(inner(place)),
            7 | 8 if nests => Statement::For(1 + number % 3, inner(Place { is_in_loop: true, ..place })),
            9 if nests => Statement::Foreach(inner(Place { is_in_loop: true, ..place })),
            10 if nests && leaves => {
                Statement::Callback(inner(Place { is_in_callback: true, depth: place.depth, ..Place::default() }))
            }
            11 if place.is_in_loop => sometimes(Statement::Break),
            12 if place.is_in_loop => sometimes(Statement::Continue),
            13 if leaves && (place.is_in_callback || number < 50) => sometimes(Statement::Return),
            14 if leaves && number < 50 => sometimes(Statement::Throw(number)),
            15..18 if place.can_yield => Statement::Yield(number),
            15 | 18 if leaves => Statement::Ask(number),
            19 | 20 => Statement::Mix(number),
            21 => Statement::Append(number),
            _ => Statement::Log(number),
        }
    }
}

/// A block's text. What `return` gives depends on where it stands.
pub struct Text<'a>(pub &'a Block, pub &'a str);

impl Display for Text<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let Text(Block(statements), result) = *self;
        let text = |block| Text(block, result);
        statements.iter().try_for_each(|statement| match statement {
            Statement::Log(number) => writeln!(out, "note({number});"),
            Statement::Mix(number) => writeln!(out, "x = (x * 31 + {number}) % 1009;"),
            Statement::Append(number) => writeln!(out, "$text .= format(\"{number}:{{}},\", x);"),
            Statement::Ask(number) => writeln!(out, "$ask({number});"),
            Statement::If(divisor, then, otherwise) => {
                writeln!(out, "if (++x % {divisor} == 0) {{\n{}}} else {{\n{}}}", text(then), text(otherwise))
            }
            Statement::Nested(block) => writeln!(out, "{{\n{}}}", text(block)),
            Statement::For(count, block) => {
                writeln!(out, "for (int i = 0; i < {count}; i++) {{\nx += i;\n{}}}", text(block))
            }
            Statement::Foreach(block) => writeln!(out, "foreach ($list as $item) {{\nx += $item;\n{}}}", text(block)),
            Statement::Defer(block) => writeln!(out, "defer {{\n{}}}", text(block)),
            Statement::Undo(block) => writeln!(out, "undo {{\n{}}}", text(block)),
            Statement::Callback(block) => writeln!(out, "twice(callback() do {{\n{}}});", Text(block, "")),
            Statement::Break => writeln!(out, "break;"),
            Statement::Continue => writeln!(out, "continue;"),
            Statement::Return => writeln!(out, "return {result};"),
            Statement::Throw(number) => writeln!(out, "throw LogicException(\"{number}\");"),
            Statement::Yield(number) => writeln!(out, "yield format(\"{number}:{{}}\", x);"),
        })
    }
}
