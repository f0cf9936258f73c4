//! Converting each value once.
//!
//! A `__toString` that ran again could give `strlen` another string than `strval` got, and a reference could have been
//! reassigned in between. So an impl that reads a value twice remembers what it became. One that looks at C before its
//! last conversion makes them all beforehand, and then finds them here.

use std::cell::Cell;

use crate::fault::place::Place;
use crate::fault::throw::Outcome;
use crate::fault::watch::watched;
use crate::memory::scope::{Key, Scope};
use crate::zend::{Tag, Zval};

/// What a value becomes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Target {
    Bool,
    Int,
    Float,
    String,
    Array,
    /// A stream's.
    Descriptor,
}

/// The origin of a value that is converted anew each time.
pub(crate) const UNREMEMBERED: usize = usize::MAX;

/// What keeps a conversion's script code away from a running body.
pub(crate) trait Isolation {
    /// What this pass or an outer one has made of a value. C may still have that.
    fn converted_before(&self, key: Key) -> Option<Zval>;
    fn convert_apart(&self, place: Place, script: &mut dyn FnMut()) -> Outcome;
}

pub struct Memo<'a> {
    scope: &'a Scope,
    isolation: Option<&'a dyn Isolation>,
    is_sealed: Cell<bool>,
}

impl<'a> Memo<'a> {
    #[inline(always)]
    pub fn new(scope: &'a Scope) -> Self {
        Memo { scope, isolation: None, is_sealed: Cell::new(false) }
    }

    #[inline(always)]
    pub(crate) fn isolated(scope: &'a Scope, isolation: &'a dyn Isolation) -> Self {
        Memo { isolation: Some(isolation), ..Memo::new(scope) }
    }

    /// Runs what can lead to script code.
    pub(crate) fn run(&self, place: Place, mut script: impl FnMut()) -> Outcome {
        match self.isolation {
            Some(isolation) => isolation.convert_apart(place, &mut script),
            None if self.is_sealed.get() => watched(place, script),
            None => {
                script();
                Ok(())
            }
        }
    }

    /// The impl is about to look at C. Script code that a conversion runs from now on may not use the extension.
    #[inline(always)]
    pub fn seal(&self) {
        self.is_sealed.set(true);
    }

    /// What an array's reference held when it was first read.
    ///
    /// # Safety
    /// The reference is alive, and nothing else has its `origin` while the memo lasts.
    pub(crate) unsafe fn snapshot(&self, reference: &Zval, origin: usize) -> Zval {
        // No target has the last of an origin's eight keys.
        let key = Key::Address(origin + 7);
        // SAFETY: the caller's promise, and the entry is this scope's.
        self.scope.find(key).map(|known| known.value).unwrap_or_else(|| unsafe {
            let value = reference.dereferenced().shared();
            self.scope.file(key, self.scope.hold(value));
            value
        })
    }

    /// What the `value` at `origin`, a multiple of eight, has become. The scope keeps it alive.
    pub(crate) fn recall(
        &self,
        (value, origin): (Zval, usize),
        target: Target,
        place: Place,
        convert: impl Fn() -> Outcome<Zval>,
    ) -> Outcome<Zval> {
        // An ordered body can reach one object by many ways, so there it is known by its own address.
        let object = self.isolation.filter(|_| value.tag() == Tag::OBJECT && origin != UNREMEMBERED);
        let origin = object.map_or(origin, |_| value.as_pointer::<u8>().addr());
        // It can also use a stream between two casts, each of which flushes that.
        let is_anew = origin == UNREMEMBERED || (target == Target::Descriptor && self.isolation.is_some());
        let key = (!is_anew).then(|| Key::Address(origin + target as usize));
        let find = |key| match object {
            Some(passes) => passes.converted_before(key),
            None => self.scope.find(key).map(|known| known.value),
        };
        if let Some(known) = key.and_then(find) {
            return Ok(known);
        }
        if object.is_some() {
            // SAFETY: the value is alive.
            self.scope.hold(unsafe { value.shared() });
        }
        let mut outcome = Ok(Zval::NULL);
        let remember = |&value: &Zval| {
            let entry = self.scope.hold(value);
            // SAFETY: the entry is this scope's.
            key.into_iter().for_each(|key| unsafe { self.scope.file(key, entry) });
        };
        self.run(place, || outcome = convert().inspect(remember))?;
        outcome
    }
}
