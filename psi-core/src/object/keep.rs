//! `keep` and `release`: values that C holds on to while a handle's C object lives. Keeping an equal one again takes no
//! memory, but one more `release`.

use std::ptr;

use super::belongings::{Held, Hold};
use super::handle::Handle;
use super::home::Home;
use super::state::Identity;
use crate::fault::attention;
use crate::fault::throw::Outcome;
use crate::memory::raw::{NULL, Pointer};
use crate::memory::scope::{Entry, Scope};
use crate::memory::token::{self, Referent};
use crate::value::input::Input;
use crate::value::text::Text;
use crate::zend::api::{self, ResolvedCallable};
use crate::zend::{Tag, ZendString, Zval};

/// What the token of a kept callable leads to.
#[derive(Clone, Copy)]
struct Record {
    callable: ResolvedCallable,
    /// It ends the token before it goes.
    hold: *const Hold,
}

impl Hold {
    /// What C gets for one more `keep`.
    fn kept_again(&self) -> Pointer {
        self.keeps.set(self.keeps.get() + 1);
        ptr::with_exposed_provenance_mut(self.key.0)
    }

    fn entry(&self) -> Option<&Entry> {
        self.scope.holders().next()
    }
}

impl Text {
    /// Its own bytes.
    pub fn kept(self, owner: Option<Handle>) -> Outcome<Pointer> {
        let (home, Some(hash)) = (Home::of(owner)?, self.hash()) else { return Ok(NULL) };
        let is_equal = |entry: &Entry| {
            entry.value.tag() == Tag::STRING
                // SAFETY: the hold keeps its string alive.
                && unsafe { ZendString::as_slice(entry.value.as_pointer()) } == self.bytes()
        };
        let is_bytes = |hold: &&Hold| matches!(hold.kind.get(), Held::Bytes) && hold.entry().is_some_and(is_equal);
        let key = (self.borrowed().expose_provenance(), 0);
        let known = home.belongings().find(key).or_else(|| home.belongings().find_by_content(hash).filter(is_bytes));
        let fill = |scope: &Scope| {
            self.held(scope);
            key
        };
        Ok(known.unwrap_or_else(|| home.hold(Held::Bytes, Some(hash), fill)).kept_again())
    }

    /// A copy that C may change. One serves the same `site` again as long as C has not.
    pub fn kept_copy(self, owner: Option<Handle>, site: Option<usize>) -> Outcome<Pointer> {
        let (home, Some(hash)) = (Home::of(owner)?, self.hash()) else { return Ok(NULL) };
        let content = site.map(|site| hash ^ site as u64);
        let is_unchanged = |entry: &Entry| {
            // SAFETY: both have that many bytes, since a PHP string ends in a NUL.
            entry.size == self.length() + 1
                && unsafe { libc::memcmp(entry.start.cast(), self.borrowed().cast(), entry.size) } == 0
        };
        let is_copy = |hold: &&Hold| matches!(hold.kind.get(), Held::Bytes) && hold.entry().is_some_and(is_unchanged);
        let known = content.and_then(|content| home.belongings().find_by_content(content)).filter(is_copy);
        let fill = |scope: &Scope| (self.copied(scope, false).expose_provenance(), 0);
        Ok(known.unwrap_or_else(|| home.hold(Held::Bytes, content, fill)).kept_again())
    }
}

impl Input {
    /// A token for `zval(p)`, or NULL for null.
    pub fn kept(self, owner: Option<Handle>) -> Outcome<Pointer> {
        let (home, value) = (Home::of(owner)?, self.value());
        if self.is_null() || attention::is_muted() {
            return Ok(NULL);
        }
        self.as_handle().map(|handle| handle.refuse_if_lent("its keeper")).transpose()?;
        let bits = |value: Zval| (value.tag(), if value.tag() > Tag::TRUE { value.as_int() as u64 } else { 0 });
        let content = bits(value).1 ^ u64::from(value.tag().bit()) << 48;
        let is_same = |hold: &&Hold| {
            matches!(hold.kind.get(), Held::Value) && hold.entry().is_some_and(|entry| bits(entry.value) == bits(value))
        };
        let known = home.belongings().find_by_content(content).filter(is_same);
        let fill = |scope: &Scope| (self.opaque(scope).addr(), 0);
        Ok(known.unwrap_or_else(|| home.hold(Held::Value, Some(content), fill)).kept_again())
    }
}

pub fn keep_handle(handle: Option<Handle>, owner: Option<Handle>) -> Outcome {
    let home = Home::of(owner)?;
    handle.map_or(Ok(()), |handle| home.hold_handle(handle).map(|hold| _ = hold.kept_again()))
}

/// # Safety
/// The callable is alive.
pub(crate) unsafe fn keep_callable(callable: Option<ResolvedCallable>, owner: Option<Handle>) -> Outcome<Pointer> {
    let (home, Some(callable)) = (Home::of(owner)?, callable) else { return Ok(NULL) };
    let identity = owner.map(|owner| home.identity_of(owner.object));
    // SAFETY: the caller's promise, and the new entry has room for the record.
    unsafe {
        let pointer = identity.and_then(|identity| identity.pointer).unwrap_or(NULL);
        let content = api::psi_callable_hash(&callable) ^ (pointer.addr() as u64).rotate_left(7);
        let is_same = |(known, owner): (ResolvedCallable, Option<Identity>)| {
            owner.zip(identity).map_or(owner.is_none() && identity.is_none(), |(one, other)| one.is_same(other))
                && api::psi_same_callable(&known, &callable)
        };
        let known = home.belongings().find_by_content(content);
        if let Some(known) =
            known.filter(|hold| kept_callable(ptr::without_provenance_mut(hold.key.0)).is_some_and(is_same))
        {
            return Ok(known.kept_again());
        }
        let mut record = ptr::null_mut::<Record>();
        let hold = home.hold(Held::Callable(identity), Some(content), |scope| {
            scope.hold(callable.receiver().shared());
            let entry = scope.push_bytes(size_of::<Record>(), align_of::<Record>(), false);
            ((*entry).value, record) = (callable.value.shared(), (*entry).start.cast());
            (token::issue_for(entry).addr(), 0)
        });
        record.write(Record { callable, hold });
        Ok(hold.kept_again())
    }
}

/// The callable that has this token, and its owner. They are good until PHP code runs.
#[inline(always)]
pub(crate) fn kept_callable(token: Pointer) -> Option<(ResolvedCallable, Option<Identity>)> {
    let Referent::Entry(entry) = token::look_up(token)? else { return None };
    // SAFETY: a token's entry is alive. Of those entries, only a kept callable's has bytes.
    unsafe {
        let Record { callable, hold } = *(*entry).start.cast::<Record>().as_ref()?;
        if let Held::Callable(owner) = (*hold).kind.get() { Some((callable, owner)) } else { None }
    }
}

/// `release(p, $owner)`, where `p` may be that of `handle`. The value lasts until `scope` ends.
pub fn release(pointer: Pointer, handle: Option<Handle>, owner: Option<Handle>, scope: &Scope) {
    let belongings = Home::of_releaser(owner).belongings();
    let key = handle.map_or((pointer.addr(), 0), |handle| handle.object.hold_key());
    let exact = belongings.find(key).filter(|hold| hold.keeps.get() > 0);
    if let Some(hold) = exact.or_else(|| belongings.find_kept(key.0)) {
        hold.keeps.set(hold.keeps.get() - 1);
        belongings.end_if_unused(hold, scope);
    }
}
