//! `...$rest`, laid out for the generated C that hands it to libffi.

use super::input::{Input, Rule};
use super::memo::Memo;
use super::text::Text;
use crate::fault::throw::{self, Outcome};
use crate::memory::raw::Pointer;
use crate::memory::scope::Scope;
use crate::zend::Tag;

/// They all go on C's stack. The generated C has room for this many, and a sentinel.
const MOST: usize = 1024;

/// `struct psi_variadic` in the generated C.
#[repr(C)]
struct Argument {
    /// 0 for `long`, 1 for `double`, 2 for a pointer, and 3 after the last.
    kind: u64,
    bits: u64,
}

/// With a `sentinel`, C also gets a NULL, before that many of the last arguments. If it `casts`, all but numbers are
/// strings of any bytes.
pub fn variadic_arguments(
    rest: impl ExactSizeIterator<Item = Input>,
    casts: bool,
    sentinel: Option<usize>,
    scope: &Scope,
) -> Outcome<Pointer> {
    let count = rest.len();
    if count > MOST {
        let message = format_args!("At most {MOST} variadic arguments can be passed to C, {count} given");
        return Err(throw::from_function("ArgumentCountError", message));
    }
    let null_at =
        sentinel.map(|following| count.checked_sub(following).ok_or(following)).transpose().map_err(|least| {
            throw::from_function(
                "ArgumentCountError",
                format_args!("At least {least} variadic argument must be passed to C"),
            )
        })?;
    let end = count + usize::from(null_at.is_some());
    let list = scope.allocate((end + 1) * size_of::<Argument>(), 8, false).cast::<Argument>();
    let copy = |text: Text| text.copied(scope, false).expose_provenance() as u64;
    // The impl may have looked at C by now.
    let memo = Memo::new(scope);
    memo.seal();
    for (index, input) in rest.enumerate() {
        let (kind, bits) = match input.value.tag() {
            Tag::INT | Tag::TRUE | Tag::FALSE => (0, input.int(Rule::Cast, None)?.cast_unsigned()),
            Tag::FLOAT => (1, input.guarded_float().to_bits()),
            Tag::NULL if !casts || sentinel.is_some() => (2, 0),
            _ if casts => (2, copy(input.text(Rule::Cast, scope, Some(&memo))?)),
            Tag::STRING => (2, copy(input.text(Rule::Weak, scope, None)?.without_nul()?)),
            _ => return Err(input.wrong_type("string|int|float|bool|null")),
        };
        let index = index + usize::from(null_at.is_some_and(|null_at| index >= null_at));
        // SAFETY: the list has room for the arguments, the sentinel and the end.
        unsafe { list.add(index).write(Argument { kind, bits }) };
    }
    // SAFETY: as above.
    unsafe {
        null_at.into_iter().for_each(|null_at| list.add(null_at).write(Argument { kind: 2, bits: 0 }));
        list.add(end).write(Argument { kind: 3, bits: 0 });
    }
    Ok(list.cast())
}
