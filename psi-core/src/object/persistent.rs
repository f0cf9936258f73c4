//! `persistent function`: handles whose C objects outlast the request.

use super::handle::Handle;
use super::header::{Object, Role};
use super::home::Home;
use super::lifetime::{self, Callbacks, protected};
use super::new::NewHandle;
use super::parked::{Call, Needs, Persistent, with_registry};
use super::state::{Holder, PersistentId};
use crate::fault::place::Place;
use crate::fault::throw::{self, ERROR, Outcome};
use crate::fault::unwind;
use crate::memory::scope::Scope;
use crate::value::input::Input;
use crate::value::out::Out;
use crate::zend::{Tag, ZendString};

/// Writes the handle that `function` has made for these scalars, and runs `body` to make it if there is none.
///
/// # Safety
/// `body` writes to `out`. Each argument comes with whether its parameter is a `float`.
pub unsafe fn persistent<const N: usize>(
    (function, this): (usize, Option<Handle>),
    arguments: [(Input, bool); N],
    out: Out,
    body: impl FnOnce() -> Outcome,
) -> Outcome {
    let is_ordinary = |this: Handle| this.pointer().and_then(|_| Err(this.refuse("is not persistent")));
    let this = this.map(|this| this.object.persistent_id().map_or_else(|| is_ordinary(this), Ok)).transpose()?;
    let call = || Call { function, process: std::process::id(), this, arguments: encode(&arguments) };
    let known = with_registry(|registry| registry.calls.get(&call()).copied());
    if let Some(object) = known.map(revive).transpose()?.filter(|object| !object.is_doomed()) {
        out.set(object.shared());
        return Ok(());
    }
    body()?;
    // SAFETY: the place holds a value.
    let Some(made) = unsafe { Input::passing((*out.0).get(), Place::named("The result")) }.as_handle() else {
        return Ok(());
    };
    let id = made.object.persistent_id().map_or_else(|| register(made), Ok)?;
    read(id, |own| own.calls.push(call()));
    with_registry(|registry| registry.calls.insert(call(), id));
    Ok(())
}

fn encode(arguments: &[(Input, bool)]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for &(argument, is_float) in arguments {
        let (tag, value) = (argument.value().tag(), argument.value());
        let (tag, number, text) = match tag {
            // SAFETY: an input is alive.
            Tag::STRING => (tag, 0, unsafe { ZendString::as_slice(value.as_pointer()) }),
            Tag::INT | Tag::FLOAT if is_float => (Tag::FLOAT, argument.guarded_float().to_bits(), &[][..]),
            Tag::INT => (tag, value.as_int().cast_unsigned(), &[][..]),
            _ => (tag, 0, &[][..]),
        };
        bytes.extend([tag.bit().into(), number, text.len() as u64].into_iter().flat_map(u64::to_ne_bytes));
        bytes.extend(text);
    }
    bytes
}

fn register(handle: Handle) -> Outcome<PersistentId> {
    let (object, pointer) = (handle.object, handle.pointer()?);
    handle.refuse_if_lent("a persistent object")?;
    if object.class.get().is_vector() {
        return Err(handle.refuse("cannot be persistent, since a vector's memory ends with the request"));
    }
    if object.real_parents().any(|parent| parent.persistent_id().is_none()) {
        return Err(handle.refuse("cannot be persistent, since it has a parent that is not"));
    }
    object.shared();
    let (class, role, belongings) = (object.class.get(), object.role.get(), object.own_belongings());
    let (needs, calls) = Default::default();
    let own = Persistent { class, role, pointer, belongings, needs, calls, handle: Some(object), holds_handle: true };
    with_registry(|registry| {
        registry.made_so_far += 1;
        registry.objects.insert(registry.made_so_far, own);
        belongings.persistent.set(Some(registry.made_so_far));
        Ok(registry.made_so_far)
    })
}

fn read<T>(id: PersistentId, read: impl FnOnce(&mut Persistent) -> T) -> Option<T> {
    with_registry(|registry| registry.objects.get_mut(&id).map(read))
}

/// A fatal error waits, as it would leak the list.
fn for_each(ids: Vec<PersistentId>, step: fn(PersistentId) -> Outcome) -> Outcome {
    // SAFETY: handles live on PHP's threads, and the list is dropped out here.
    unsafe { unwind::protect(|| ids.iter().copied().try_for_each(step)) }
}

/// Its handle in this request. The object is still parked if there is no memory for that.
pub(super) fn revive(id: PersistentId) -> Outcome<&'static Object> {
    if let Some(object) = read(id, |own| own.handle).flatten() {
        return Ok(object);
    }
    for_each(with_registry(|registry| registry.parked_needs(id)), |id| revive_alone(id).map(drop))?;
    revive_alone(id)
}

/// The same once all that it needs have their handles.
fn revive_alone(id: PersistentId) -> Outcome<&'static Object> {
    let Some((handle, class, pointer, belongings)) =
        read(id, |own| (own.handle, own.class, own.pointer, own.belongings))
    else {
        return Err(throw::from_function(ERROR, format_args!("A persistent object has been evicted")));
    };
    if let Some(object) = handle {
        return Ok(object);
    }
    let scope = Scope::new();
    // SAFETY: the class is registered, and the registry gets a reference before the scope gives up its own.
    unsafe {
        let role = read(id, |own| own.role).unwrap_or(Role::View);
        // As an estate, it makes no state of its own.
        let new = NewHandle::of_class(class, if role == Role::Owner { Role::Estate } else { role }, &scope);
        let (NewHandle(object), home) = (new, Home(Some(new.0)));
        for parent in (0..).map_while(|index| read(id, |own| own.needs.parents.iter().rev().nth(index).copied())?) {
            new.with_parent_object(revive(parent)?);
        }
        let hold = |kept| home.hold_handle(Handle::of(revive(kept)?.php.get(), Place::named("")));
        for (kept, count) in (0..).map_while(|index| read(id, |own| own.needs.kept.get(index).copied())?) {
            hold(kept)?.keeps.set(count);
        }
        let in_slots = || (0..).map_while(|index| read(id, |own| own.needs.in_slots.get(index).copied())?);
        in_slots().try_for_each(|(kept, _)| hold(kept).map(drop))?;
        // Nothing needs memory from here on.
        for (kept, slot) in in_slots() {
            let hold = hold(kept)?;
            hold.slots.update(|count| count + 1);
            slot.hold.set(Some(hold.key));
            slot.value.set(revive(kept)?.shared());
        }
        with_registry(|registry| registry.set_needs(id, Needs::default()));
        object.own_belongings().take_holds().into_iter().for_each(|hold| belongings.add(hold));
        object.drop_belongings();
        object.belongings.set(Some(belongings));
        belongings.set_holder(Holder::Handle(object.php.get()));
        object.role.set(role);
        object.shared();
        read(id, |own| (own.handle, own.holds_handle) = (Some(object), true));
        new.adopt(pointer);
        scope.release();
        Ok(object)
    }
}

/// Lets each handle end, and so be parked, once the script has let go of it too.
pub(super) fn release_handles() {
    let take = |own: &mut Persistent| own.handle.filter(|_| std::mem::take(&mut own.holds_handle));
    let handles: Vec<_> = with_registry(|registry| registry.objects.values_mut().rev().filter_map(take).collect());
    // SAFETY: the registry owned these references.
    handles.into_iter().for_each(|object| protected(|| unsafe { object.as_zval().release() }));
}

/// Before a persistent handle is taken: frees its persistent children that no script has, and revives its keepers. No
/// script code runs.
#[cold]
pub(super) fn make_way(object: &'static Object) -> Outcome {
    let Some(id) = object.persistent_id() else { return Ok(()) };
    revive_keeper(id)?;
    for_each(with_registry(|registry| registry.descendants(id)), |id| revive_keeper(id).map(|()| free_if_unused(id)))
}

fn revive_keeper(id: PersistentId) -> Outcome {
    let keeper = with_registry(|registry| {
        registry.dependents(id).find(|other| registry.objects[other].needs.held().any(|kept| kept == id))
    });
    keeper.map(revive).transpose().map(drop)
}

fn free_if_unused(id: PersistentId) {
    let Some(child) = read(id, |own| own.handle.filter(|_| own.holds_handle)).flatten() else { return };
    let children = child.children.get();
    let is_unused = child.pins.get() == 0 && child.keepers.get() == 0 && children == child.loose_children.get();
    if is_unused && child.reference_count() == 1 + children {
        Home::retire_object(child);
        evict(child);
        lifetime::free_pointer(child, Callbacks::Muted);
        child.loosen_links();
    }
}

/// Makes a handle that is in use an ordinary one.
#[inline]
pub(super) fn evict(object: &Object) {
    if object.persistent_id().is_some() && lifetime::evict(object) {
        // SAFETY: that was the registry's reference, and whoever uses the handle has another.
        unsafe { object.as_zval().release_borrowed() };
    }
}
