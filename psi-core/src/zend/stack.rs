//! The machine's stack, which PHP guards only from 8.3 on, and only in its own code.

use std::cell::Cell;
use std::mem::MaybeUninit;

use super::{executor, per_thread};

per_thread! {
    /// The start and the length of a part of the thread's own stack that is known to have room below it.
    static ROOMY: Cell<(usize, usize)> = Cell::new((0, 0));
}

unsafe extern "C" {
    /// The lowest address that the running stack should reach, or 0 where nothing tells.
    fn psi_stack_floor() -> usize;
}

#[inline(always)]
pub fn is_low() -> bool {
    let mark = MaybeUninit::<u8>::uninit();
    let (here, (start, length)) = (mark.as_ptr().addr(), ROOMY.with(Cell::get));
    here.wrapping_sub(start) > length && measure(here)
}

#[cold]
fn measure(here: usize) -> bool {
    // SAFETY: both only read, on one of PHP's threads.
    let (floor, is_in_fiber) = unsafe { (psi_stack_floor(), !(*executor::globals()).active_fiber.is_null()) };
    if floor != 0 && here >= floor && !is_in_fiber {
        ROOMY.with(|roomy| roomy.set((floor, here - floor)));
    }
    here < floor
}

/// The next request may run on another stack.
pub fn forget_request() {
    ROOMY.with(Cell::take);
}
