//! Starting and stopping the module. One process can do both more than once.

use std::ffi::{CStr, CString};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::{fmt, ptr};

use super::block::Block;
use super::classes::{self, Declaration};
use super::{optional, own_libraries};
use crate::call::arginfo::ArgInfo;
use crate::call::function::Function;
use crate::call::signature::Type;
use crate::fault::throw::Message;
use crate::fault::{attention, unwind};
use crate::object::class::{ANONYMOUS, CType, Class, Described};
use crate::object::{request, state};
use crate::ordered::generator;
use crate::zend::api::{self, zend_function_entry, zend_module_entry};
use crate::zend::{Zval, executor};

// How far the start-up came. Under `dl()`, PHP shuts down a module that failed to start, too.
static HAS_BEGUN: AtomicBool = AtomicBool::new(false);
static IS_REGISTERED: AtomicBool = AtomicBool::new(false);
static STARTED_BLOCKS: AtomicUsize = AtomicUsize::new(0);

/// PHP has been told why.
pub(super) struct Failed;

/// The class of `object` handles.
struct Anonymous;

impl Described for Anonymous {
    const CLASS: &'static Class = &Class::anonymous(&CType::VOID);
}

fn fail(reason: fmt::Arguments<'_>) -> Failed {
    // SAFETY: the message ends in a NUL.
    unsafe { api::psi_startup_warning(Message::new(reason).as_ptr()) };
    Failed
}

/// # Safety
/// PHP is starting the module.
pub(super) unsafe fn start(module: &zend_module_entry) -> Result<(), Failed> {
    if i32::from(module.type_) == api::MODULE_TEMPORARY {
        // Its literals are strings in its own data, which PHP's tables can hold for longer than the module.
        own_libraries::pin_extension();
        // `dl()` asks for this only on success, and would leave a failed module listed under a freed name.
        // SAFETY: `dl()` runs in a request.
        unsafe { (*executor::globals()).full_tables_cleanup = true };
    }
    let blocks = Block::all();
    // SAFETY: the caller's promise.
    unsafe {
        // The request's hooks need it, whether or not the rest succeeds.
        api::psi_start_threads(request::end_thread);
        HAS_BEGUN.store(true, Relaxed);
        own_libraries::prefer();
        blocks.iter().for_each(|block| (block.find_optional)());
        register_constants(&blocks, module)?;
        register_exceptions(&blocks)?;
        register_classes(&blocks, CStr::from_ptr(module.name))?;
        register_functions(&blocks, module)?;
        unwind::hook_interrupts();
        api::psi_watch_call_sites(module);
    }
    index_classes(&blocks);
    if blocks.iter().any(|block| block.has_persistent_functions) {
        state::let_states_outlive_requests();
    }
    IS_REGISTERED.store(true, Relaxed);
    if blocks.iter().any(|block| block.keeps_callbacks) {
        attention::extension_keeps_callbacks();
    }
    for block in blocks {
        (block.startup)().map_err(|_| Failed)?;
        STARTED_BLOCKS.fetch_add(1, Relaxed);
    }
    Ok(())
}

/// # Safety
/// PHP is shutting the module down.
pub(super) unsafe fn stop(module_type: i32) {
    if !HAS_BEGUN.swap(false, Relaxed) {
        return;
    }
    // SAFETY: the caller's promise. The persistent objects go while their libraries are still up.
    unsafe { api::psi_end_threads() };
    let blocks = Block::all();
    blocks[..STARTED_BLOCKS.swap(0, Relaxed)].iter().rev().for_each(|block| _ = (block.shutdown)());
    if IS_REGISTERED.swap(false, Relaxed) {
        // SAFETY: the start-up came that far, and the list ends in an empty entry.
        unsafe {
            api::psi_leave_call_sites();
            unwind::unhook_interrupts();
            if module_type == api::MODULE_TEMPORARY {
                // PHP removes only the functions that the module entry lists.
                api::zend_unregister_functions(entries(&blocks, false).as_ptr(), -1, ptr::null_mut());
            }
        }
    }
    let classes = blocks.iter().flat_map(|block| block.classes).map(|declared| declared.class.entry);
    // SAFETY: all handles have been freed.
    unsafe {
        classes.chain([&ANONYMOUS]).for_each(|entry| classes::unregister(entry));
        optional::close_libraries();
    }
}

/// Besides those of `to_known`, the classes whose views must find their owners' state.
fn index_classes(blocks: &[&Block]) {
    let classes = || blocks.iter().flat_map(|block| block.classes).map(|declared| declared.class);
    let has_state = |class: &Class| {
        class.members.are_any() || blocks.iter().flat_map(|block| block.with_tokens).any(|other| class.is_a(other))
    };
    let viewed = blocks.iter().flat_map(|block| block.viewed).filter(|class| has_state(class));
    for wanted in viewed.chain(blocks.iter().flat_map(|block| block.looked_up)) {
        classes().filter(|class| class.is_a(wanted.root())).for_each(|class| class.entry.index());
    }
}

fn functions<'a>(blocks: &'a [&Block]) -> impl Iterator<Item = &'a Function> {
    blocks.iter().flat_map(|block| block.functions).filter(|function| function.is_present())
}

fn entries(blocks: &[&Block], frameless: bool) -> Vec<zend_function_entry> {
    functions(blocks).map(|function| function.entry(false, frameless)).chain([zend_function_entry::end()]).collect()
}

unsafe fn register_functions(blocks: &[&Block], module: &zend_module_entry) -> Result<(), Failed> {
    let module_type = i32::from(module.type_);
    let is_permanent = module_type != api::MODULE_TEMPORARY;
    let presences = blocks.iter().flat_map(|block| block.functions).map(|function| function.is_present().into());
    let fingerprints: Vec<u64> = blocks.iter().map(|block| block.fingerprint).chain(presences).collect();
    // SAFETY: PHP is starting the module, and copies what it needs from both lists.
    unsafe {
        // Opcache's files hold the numbers of frameless handlers and the results of folded calls.
        api::zend_add_system_entropy(module.name, c"psi".as_ptr(), fingerprints.as_ptr(), size_of_val(&*fingerprints));
        let entries = entries(blocks, is_permanent);
        match api::zend_register_functions(ptr::null_mut(), entries.as_ptr(), ptr::null_mut(), module_type) {
            0 => Ok(()),
            _ => Err(Failed),
        }
    }
}

unsafe fn register_constants(blocks: &[&Block], module: &zend_module_entry) -> Result<(), Failed> {
    // SAFETY: PHP is starting the module, and copies the name and the value.
    let register = |(name, value): &(&str, Zval)| unsafe {
        api::psi_register_constant(name.as_ptr(), name.len(), value, module.module_number)
    };
    if let Some((name, _)) = blocks.iter().flat_map(|block| block.constants).find(|constant| !register(constant)) {
        return Err(fail(format_args!("Constant {name} is already defined with another value")));
    }
    blocks.iter().flat_map(|block| block.matched_constants).for_each(|constant| _ = register(constant));
    Ok(())
}

fn find_class(name: &[u8]) -> *mut api::zend_class_entry {
    // SAFETY: it reads `len` bytes.
    unsafe { api::psi_find_class(name.as_ptr(), name.len()) }
}

/// PHP would silently replace the other class.
fn claim(name: &CStr) -> Result<(), Failed> {
    if find_class(name.to_bytes()).is_null() {
        return Ok(());
    }
    Err(fail(format_args!("Cannot declare class {}, because the name is already in use", name.to_string_lossy())))
}

/// Parents first, whichever blocks they are in.
unsafe fn register_exceptions(blocks: &[&Block]) -> Result<(), Failed> {
    let mut waiting: Vec<_> = blocks.iter().flat_map(|block| block.exceptions).collect();
    while let Some((_, first_parent, _)) = waiting.first() {
        let ready = waiting.iter().position(|(_, parent, _)| !find_class(parent.as_bytes()).is_null());
        let (name, parent, properties) =
            waiting.remove(ready.ok_or_else(|| fail(format_args!("Class {first_parent} not found")))?);
        claim(name)?;
        // SAFETY: PHP is starting the module.
        unsafe {
            let class = api::psi_register_class(name.as_ptr(), ptr::null(), find_class(parent.as_bytes()), None);
            for property in *properties {
                api::psi_declare_property(class, property.name.as_ptr(), ArgInfo::mask_of(property));
            }
        }
    }
    Ok(())
}

unsafe fn register_classes(blocks: &[&Block], extension: &CStr) -> Result<(), Failed> {
    let namespace = extension.to_string_lossy().replace('-', "_");
    let own_class = |name: &str| CString::new(format!("psi\\{namespace}\\{name}")).unwrap_or_default();
    let declarations: Vec<_> = blocks.iter().flat_map(|block| block.classes).collect();
    // SAFETY: PHP is starting the module.
    unsafe {
        for declared in blocks.iter().flat_map(|block| block.enums) {
            claim(declared.name).map(|()| declared.register())?;
        }
        for declared in &declarations {
            claim(declared.class.name).map(|()| declared.register(declared.class.name))?;
        }
        if blocks.iter().any(|block| block.has_anonymous_handles) {
            Declaration::of::<Anonymous>().register(&own_class("Handle"));
        }
        let methods = declarations.iter().flat_map(|declared| declared.methods);
        if functions(blocks).chain(methods).any(|function| matches!(function.signature.result.ty, Type::Iterator)) {
            generator::register(&own_class("Generator"));
        }
        classes::link_all(declarations);
    }
    Ok(())
}
