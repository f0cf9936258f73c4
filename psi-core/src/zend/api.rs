//! The functions of PHP that ext-php-rs does not bind, and those of the C files beside this one.

use std::ffi::{c_char, c_int, c_void};

use ext_php_rs::ffi::{self, zend_fcall_info_cache};
pub use ext_php_rs::ffi::{
    zend_class_entry, zend_execute_data, zend_function_entry, zend_module_entry, zend_object, zend_object_handlers,
};

use super::array::ZendArray;
use super::string::ZendString;
use super::zval::{Tag, Zval};

pub const MODULE_TEMPORARY: c_int = 2;

/// `ZEND_ACC_COMPILE_TIME_EVAL`.
pub const FOLDABLE: u32 = if cfg!(php82) { 1 << 27 } else { 0 };

/// `psi_callable`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct ResolvedCallable {
    pub value: Zval,
    pub cache: zend_fcall_info_cache,
    call_info: u32,
}

impl ResolvedCallable {
    /// What must be held beside the value: in `[&$object, 'method']`, the array alone does not keep the object alive.
    #[inline]
    pub fn receiver(&self) -> Zval {
        let has_one = self.value.tag() != Tag::OBJECT && !self.cache.object.is_null();
        if has_one { Zval::object(self.cache.object) } else { Zval::NULL }
    }
}

/// `psi_aside`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SetAside {
    pub exception: *mut zend_object,
    opline: *const c_void,
}

/// `zend_frameless_function_info`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct FramelessInfo {
    pub handler: *const c_void,
    pub arity: u32,
}

unsafe extern "C" {
    pub fn zend_wrong_parameters_count_error(least: u32, most: u32);
    pub fn zend_unexpected_extra_named_error();
    pub fn zend_fiber_switch_block();
    pub fn zend_fiber_switch_unblock();
    pub fn zend_argument_error(class: *mut zend_class_entry, argument: u32, format: *const c_char, ...);
    pub fn zend_register_functions(
        class: *mut zend_class_entry,
        functions: *const zend_function_entry,
        table: *mut c_void,
        module_type: c_int,
    ) -> c_int;
    pub fn zend_unregister_functions(functions: *const zend_function_entry, count: c_int, table: *mut c_void);
    pub fn zend_add_system_entropy(module: *const c_char, hook: *const c_char, data: *const u64, size: usize) -> c_int;

    /// Runs `body`, and returns false if PHP bailed out of it.
    pub fn psi_try(
        body: unsafe extern "C" fn(*mut c_void, *mut c_void),
        first: *mut c_void,
        second: *mut c_void,
    ) -> bool;
    /// An empty packed array.
    pub fn psi_new_list(out: *mut Zval, capacity: u32);
    /// Throws, and returns false, if `key` cannot be one. `found` is null for a key that is missing.
    pub fn psi_find_element(array: *const ZendArray, key: *const Zval, found: *mut *const Zval) -> bool;
    pub fn psi_warn_of_undefined_key(key: *const Zval);
    /// The element of `key`, or a new last one if that is undefined. The array is made or copied as needed, and the
    /// element is no reference. Null if it throws.
    pub fn psi_element_to_change(array: *mut Zval, key: *const Zval) -> *mut Zval;
    pub fn psi_make_reference(value: *mut Zval);
    /// Takes `value` over, whether or not it fits.
    pub fn psi_assign_typed_reference(reference: *mut c_void, value: *mut Zval) -> bool;
    pub fn psi_caller_is_strict() -> bool;
    pub fn psi_has_extra_named_arguments(frame: *mut zend_execute_data) -> bool;
    /// Converts in place as a weak-mode argument; [`Tag::TRUE`] stands for bool. Only null needs a real `argument`.
    pub fn psi_coerce(value: *mut Zval, to: Tag, argument: u32) -> bool;
    /// The same for a union of the types in `mask`, as the caller's mode allows.
    pub fn psi_coerce_to_union(value: *mut Zval, mask: u32, argument: u32) -> bool;
    /// Converts in place as PHP's casts do.
    pub fn psi_cast(value: *mut Zval, to: Tag);
    /// Leaves `number` alone unless the string is numeric.
    pub fn psi_read_number(text: *mut ZendString, number: *mut Zval);
    /// What a `TypeError` says was given.
    pub fn psi_describe(value: *const Zval) -> *const c_char;
    pub fn psi_path_is_allowed(path: *const u8) -> bool;
    pub fn psi_find_class(name: *const u8, length: usize) -> *mut zend_class_entry;
    pub fn psi_deprecate(message: *const c_char);
    pub fn psi_startup_warning(message: *const c_char);
    /// Puts the running function's name before the message. Like the next, it leaves a pending exception alone.
    pub fn psi_throw_from_function(class: *mut zend_class_entry, message: *const c_char);
    /// The `values` are the message, the code, and one for each of the `properties`.
    pub fn psi_throw_values(
        class: *mut zend_class_entry,
        values: *mut Zval,
        properties: *const *const c_char,
        count: usize,
    );
    /// Bails out if `max_execution_time` is up.
    pub fn psi_raise_timeout();
    /// Takes the pending exception away, unless that is an `exit`.
    pub fn psi_set_exception_aside() -> SetAside;
    /// Makes it pending again, or the previous exception of one that was thrown since.
    pub fn psi_restore_exception(aside: SetAside);

    /// Throws a built-in's `TypeError` unless `value` is callable. `callable` borrows `value`.
    pub fn psi_resolve(callable: *mut ResolvedCallable, value: *const Zval, argument: u32, nullable: bool) -> bool;
    /// The same for two callables that [`psi_same_callable`] accepts.
    pub fn psi_callable_hash(callable: *const ResolvedCallable) -> u64;
    pub fn psi_same_callable(one: *const ResolvedCallable, other: *const ResolvedCallable) -> bool;
    /// Takes the arguments over. `result` is the caller's to release, even if the callable throws.
    pub fn psi_invoke(
        callable: *const ResolvedCallable,
        arguments: *mut Zval,
        count: u32,
        spread: *mut ZendArray,
        result: *mut Zval,
    );
    /// `psi_invoke` under `psi_try`, in one frame.
    pub fn psi_try_invoke(
        callable: *const ResolvedCallable,
        arguments: *mut Zval,
        count: u32,
        result: *mut Zval,
    ) -> bool;

    pub fn psi_is_open_stream(resource: *const c_void) -> bool;
    /// Reads or `writes` an open stream, which cannot be freed meanwhile. Negative if that fails.
    pub fn psi_stream_transfer(resource: *mut c_void, writes: bool, bytes: *mut u8, length: usize) -> isize;
    /// That of an open stream, or -1.
    pub fn psi_stream_descriptor(resource: *mut c_void) -> c_int;

    /// With `create_handle`, the class is final and cannot be serialized.
    pub fn psi_register_class(
        name: *const c_char,
        methods: *const zend_function_entry,
        parent: *mut zend_class_entry,
        create_handle: Option<unsafe extern "C" fn(*mut zend_class_entry) -> *mut zend_object>,
    ) -> *mut zend_class_entry;
    /// A public read-only property of the types in `mask`. It starts as null if it can, and otherwise as zero.
    pub fn psi_declare_property(class: *mut zend_class_entry, name: *const c_char, mask: u32);
    /// `new`. `out` gets the object even if that throws.
    pub fn psi_construct(class: *mut zend_class_entry, arguments: *mut Zval, count: u32, out: *mut Zval);
    /// Whether the constructor would convert any of them.
    pub fn psi_constructor_coerces(class: *mut zend_class_entry, arguments: *mut Zval, count: u32) -> bool;
    /// Converts them in place as it would, up to the first that it refuses.
    pub fn psi_coerce_for_constructor(class: *mut zend_class_entry, arguments: *mut Zval, count: u32);
    /// Makes zeroes an object that PHP does not know of, and never frees.
    pub fn psi_init_stand_in(
        object: *mut zend_object,
        class: *mut zend_class_entry,
        handlers: *const zend_object_handlers,
    );
    pub fn psi_handle_debug_info(c_type: *const u8, length: usize, open: bool) -> *mut ffi::HashTable;
    pub fn psi_gc_begin() -> *mut c_void;
    pub fn psi_gc_add(buffer: *mut c_void, value: *const Zval);
    pub fn psi_gc_end(buffer: *mut c_void, table: *mut *mut ffi::zval, count: *mut c_int);
    /// False if the name is taken by another value.
    pub fn psi_register_constant(name: *const u8, length: usize, value: *const Zval, module: c_int) -> bool;

    /// From now on, scripts are compiled so that the module's frameless functions are found within their own namespace,
    /// and get their arguments in order.
    pub fn psi_watch_call_sites(module: *const zend_module_entry);
    pub fn psi_leave_call_sites();

    /// `end` gets each thread's data, when that thread ends or in `psi_end_threads`.
    pub fn psi_start_threads(end: unsafe extern "C" fn(*mut c_void));
    /// It starts as null.
    pub fn psi_thread_data() -> *mut *mut c_void;
    pub fn psi_end_threads();
}

/// Whether the running collector will free it, whoever gets hold of it now.
#[inline(always)]
pub fn is_condemned(object: &zend_object) -> bool {
    const COLOUR: u32 = 0x30_0000;
    // SAFETY: the union has only this.
    let place_in_buffer = unsafe { object.gc.u.type_info } >> 10;
    // Of what is in the collector's buffer, only its garbage is black, which is zero. See zend_gc.c.
    place_in_buffer != 0 && place_in_buffer & COLOUR == 0
}

/// Whether PHP holds values for it, in a `WeakMap` or for an `ArrayObject`, which `zend_object_std_dtor` destroys.
#[inline(always)]
pub fn has_attachments(object: &zend_object) -> bool {
    const WEAKLY_REFERENCED: u32 = 1 << 7;
    // SAFETY: the union has only this.
    !object.properties.is_null() || unsafe { object.gc.u.type_info } & WEAKLY_REFERENCED != 0
}

/// Gives a function entry its frameless handlers, in a PHP that has them.
pub fn set_frameless(entry: &mut zend_function_entry, handlers: *const FramelessInfo) {
    #[cfg(php84)]
    {
        entry.frameless_function_infos = handlers.cast();
    }
    #[cfg(not(php84))]
    let _ = (entry, handlers);
}
