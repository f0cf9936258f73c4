//! What one macro invocation declares.

use std::ffi::CStr;
use std::sync::atomic::{AtomicPtr, Ordering::Relaxed};
use std::{iter, ptr};

use super::classes::Declaration;
use crate::call::function::Function;
use crate::call::signature::Parameter;
use crate::fault::throw::Outcome;
use crate::object::class::Class;
use crate::value::cases::Enum;
use crate::zend::Zval;

pub struct Block {
    /// The file and line, which order the blocks.
    pub position: (&'static str, u32),
    /// A hash of the declarations and of the C behind them.
    pub fingerprint: u64,
    pub functions: &'static [Function],
    pub classes: &'static [Declaration],
    pub enums: &'static [&'static Enum],
    /// Each name, its parent's, and its own properties.
    pub exceptions: &'static [(&'static CStr, &'static str, &'static [Parameter])],
    pub constants: &'static [(&'static str, Zval)],
    /// Those of patterns, which pass over a name that is taken.
    pub matched_constants: &'static [(&'static str, Zval)],
    /// Looks up the symbols that its `optional` functions need.
    pub find_optional: fn(),
    pub startup: fn() -> Outcome,
    pub shutdown: fn() -> Outcome,
    pub has_anonymous_handles: bool,
    pub keeps_callbacks: bool,
    pub has_persistent_functions: bool,
    /// The classes that `to_known` is used for, and `token`.
    pub looked_up: &'static [&'static Class],
    pub with_tokens: &'static [&'static Class],
    /// The classes that it makes views and loans of.
    pub viewed: &'static [&'static Class],
    /// PHP source for `cargo psi stubs`, which finds it in the library's file.
    pub stub: &'static [u8],
}

/// A block in the list of all. The loader adds each, as it runs the library's constructors.
///
/// This is what `inventory` does, but its macro names targets that rustc then warns about in the user's crate.
pub struct Registration {
    block: Block,
    next: AtomicPtr<Registration>,
}

static REGISTRATIONS: AtomicPtr<Registration> = AtomicPtr::new(ptr::null_mut());

impl Registration {
    pub const fn new(block: Block) -> Registration {
        Registration { block, next: AtomicPtr::new(ptr::null_mut()) }
    }

    /// The loader runs one constructor at a time, and each once.
    pub fn submit(&'static self) {
        self.next.store(REGISTRATIONS.swap(ptr::from_ref(self).cast_mut(), Relaxed), Relaxed);
    }
}

#[doc(hidden)]
#[macro_export]
macro_rules! __submit {
    ($block:expr) => {
        static REGISTRATION: $crate::__private::Registration = $crate::__private::Registration::new($block);

        #[used]
        #[cfg_attr(target_vendor = "apple", unsafe(link_section = "__DATA,__mod_init_func"))]
        #[cfg_attr(not(target_vendor = "apple"), unsafe(link_section = ".init_array"))]
        static CONSTRUCTOR: extern "C" fn() = {
            extern "C" fn submit() {
                REGISTRATION.submit();
            }
            submit
        };
    };
}

impl Block {
    pub const EMPTY: Block = Block {
        position: ("", 0),
        fingerprint: 0,
        functions: &[],
        classes: &[],
        enums: &[],
        exceptions: &[],
        constants: &[],
        matched_constants: &[],
        find_optional: || (),
        startup: || Ok(()),
        shutdown: || Ok(()),
        has_anonymous_handles: false,
        keeps_callbacks: false,
        has_persistent_functions: false,
        looked_up: &[],
        with_tokens: &[],
        viewed: &[],
        stub: &[],
    };

    pub(super) fn all() -> Vec<&'static Block> {
        // SAFETY: the list holds only statics.
        let follow = |link: &AtomicPtr<Registration>| unsafe { link.load(Relaxed).as_ref() };
        let registrations = iter::successors(follow(&REGISTRATIONS), |registration| follow(&registration.next));
        let mut blocks: Vec<&Block> = registrations.map(|registration| &registration.block).collect();
        blocks.sort_by_key(|block| (block.position, block.fingerprint));
        blocks
    }
}
