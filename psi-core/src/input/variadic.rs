//! `...$rest`, laid out for the generated C that hands it to libffi.

use super::{Input, Rule};
use crate::memory::Pointer;
use crate::scope::Scope;
use crate::throw::{self, Outcome};
use crate::zend::Tag;

/// They all go on C's stack. The generated C has arrays of this size.
const MOST: usize = 1024;

/// `struct psi_variadic` in the generated C.
#[repr(C)]
struct Argument {
    /// 0 for `long`, 1 for `double`, 2 for a pointer, and 3 after the last.
    kind: u64,
    bits: u64,
}

pub fn variadic_arguments(
    rest: impl ExactSizeIterator<Item = Input>,
    allow_nul: bool,
    scope: &Scope,
) -> Outcome<Pointer> {
    let count = rest.len();
    if count > MOST {
        let message = format_args!("At most {MOST} variadic arguments can be passed to C, {count} given");
        return Err(throw::from_function("ArgumentCountError", message));
    }
    let list = scope.allocate((count + 1) * size_of::<Argument>(), 8, false).cast::<Argument>();
    for (index, input) in rest.enumerate() {
        let (kind, bits) = match input.value.tag() {
            Tag::INT | Tag::TRUE | Tag::FALSE => (0, input.int(Rule::Cast)?.cast_unsigned()),
            Tag::FLOAT => (1, input.guarded_float().to_bits()),
            Tag::STRING | Tag::NULL => {
                let text = input.text_or_null(Rule::Weak, scope)?;
                (2, if allow_nul { text } else { text.without_nul()? }.copied(scope, false).expose_provenance() as u64)
            }
            _ => return Err(input.wrong_type("string|int|float|bool|null")),
        };
        // SAFETY: the list has room for `count` arguments and the end.
        unsafe { list.add(index).write(Argument { kind, bits }) };
    }
    // SAFETY: as above.
    unsafe { list.add(count).write(Argument { kind: 3, bits: 0 }) };
    Ok(list.cast())
}
