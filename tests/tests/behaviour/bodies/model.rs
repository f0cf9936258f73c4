//! What a body must do, by the manual.

use super::program::{Block, Statement};

/// What C notes after each call of a callback.
pub const CALLED_BACK: usize = 100;
pub const LIST: [usize; 2] = [3, 8];

/// Why a block ends early.
#[derive(Clone, PartialEq)]
enum Stop {
    Break,
    Continue,
    /// With what `$text` and `x` were then.
    Return(String),
    Throw(String),
    /// The script has dropped the generator.
    Dropped,
}

#[derive(Default)]
pub struct Run {
    pub log: Vec<usize>,
    pub yielded: Vec<String>,
    x: usize,
    text: String,
    asks_left: usize,
    yields_left: usize,
    /// A callback's exception, which waits for the next C call, script code, `throw`, `return` or loop pass.
    waiting: Option<String>,
    is_cleaning_up: bool,
}

impl Run {
    /// The run, and what it returned or threw. The callable throws after `asks` calls, and the script drops a generator
    /// once it has `yields` values.
    pub fn of(body: &Block, x: usize, asks: usize, yields: usize) -> (Run, String) {
        let mut run = Run { x, asks_left: asks, yields_left: yields, ..Run::default() };
        let outcome = match (run.block(body), run.waiting.take()) {
            (Err(Stop::Throw(message)), _) | (_, Some(message)) => format!("threw {message}"),
            (Err(Stop::Return(result)), _) => result,
            _ => String::new(),
        };
        (run, outcome)
    }

    fn block(&mut self, Block(statements): &Block) -> Result<(), Stop> {
        let mut cleanups = Vec::new();
        let outcome = statements.iter().try_for_each(|statement| match statement {
            Statement::Defer(cleanup) | Statement::Undo(cleanup) => {
                cleanups.push((cleanup, matches!(statement, Statement::Undo(_))));
                Ok(())
            }
            _ => self.statement(statement),
        });
        let was_cleaning_up = std::mem::replace(&mut self.is_cleaning_up, true);
        let has_failed = matches!(outcome, Err(Stop::Throw(_))) || (self.waiting.is_some() && !was_cleaning_up);
        for (cleanup, _) in cleanups.into_iter().rev().filter(|(_, is_undo)| has_failed || !is_undo) {
            assert!(self.block(cleanup).is_ok(), "nothing leaves a cleanup");
        }
        self.is_cleaning_up = was_cleaning_up;
        outcome
    }

    fn checkpoint(&mut self) -> Result<(), Stop> {
        self.waiting.take_if(|_| !self.is_cleaning_up).map_or(Ok(()), |message| Err(Stop::Throw(message)))
    }

    fn statement(&mut self, statement: &Statement) -> Result<(), Stop> {
        use Statement::*;
        if matches!(statement, Log(_) | Ask(_) | Callback(_) | Throw(_) | Yield(_)) {
            self.checkpoint()?;
        }
        match statement {
            Log(number) => self.log.push(*number),
            Mix(number) => self.x = (self.x * 31 + number) % 1009,
            Append(number) => self.text += &format!("{number}:{},", self.x),
            Ask(number) => {
                self.asks_left = self.asks_left.checked_sub(1).ok_or(Stop::Throw(format!("asked {number}")))?
            }
            If(divisor, then, otherwise) => {
                self.x += 1;
                self.block(if self.x.is_multiple_of(*divisor) { then } else { otherwise })?;
            }
            Nested(block) => self.block(block)?,
            For(count, block) => self.repeat(0..*count, block)?,
            Foreach(block) => self.repeat(LIST, block)?,
            Callback(block) => (0..2).for_each(|_| self.call_back(block)),
            Break => return Err(Stop::Break),
            Continue => return Err(Stop::Continue),
            Return => return Err(Stop::Return(format!("{}{}", self.text, self.x))),
            Throw(number) => return Err(Stop::Throw(number.to_string())),
            Yield(number) => {
                self.yielded.push(format!("{number}:{}", self.x));
                self.yields_left -= 1;
                return if self.yields_left == 0 { Err(Stop::Dropped) } else { Ok(()) };
            }
            Defer(_) | Undo(_) => unreachable!("their block has them"),
        }
        Ok(())
    }

    fn repeat(&mut self, items: impl IntoIterator<Item = usize>, block: &Block) -> Result<(), Stop> {
        for item in items {
            self.x += item;
            match self.block(block) {
                Ok(()) | Err(Stop::Continue) => self.checkpoint()?,
                Err(Stop::Break) => break,
                Err(stop) => return Err(stop),
            }
        }
        Ok(())
    }

    /// After one has failed, no callback runs until that is raised.
    fn call_back(&mut self, block: &Block) {
        if self.waiting.is_none()
            && let Err(Stop::Throw(message)) = self.block(block)
        {
            self.waiting = Some(message);
        }
        self.log.push(CALLED_BACK);
    }
}
