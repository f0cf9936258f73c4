//! The C functions that give a handle class its parent, properties and interfaces, and those for enums.

use std::ffi::{c_char, c_int, c_void};

use super::api::{zend_class_entry, zend_execute_data, zend_module_entry, zend_object, zend_object_handlers};
use super::zval::Zval;

pub type Handler = unsafe extern "C" fn(*mut zend_execute_data, *mut Zval);

/// The start of `psi_class`.
#[repr(C)]
pub struct Behaviour {
    pub handlers: zend_object_handlers,
}

/// `element_handlers`: how a vector is read and written.
#[repr(C)]
pub struct Elements {
    pub count: unsafe extern "C" fn(*mut zend_object) -> usize,
    /// It leaves the null if it throws.
    pub read: unsafe extern "C" fn(*mut zend_object, usize, *mut Zval),
    pub read_dimension: unsafe extern "C" fn(*mut zend_object, *mut Zval, c_int, *mut Zval) -> *mut Zval,
    pub write_dimension: unsafe extern "C" fn(*mut zend_object, *mut Zval, *mut Zval),
}

// In the order in which a class goes through them.
unsafe extern "C" {
    /// It starts with the standard handlers, but refuses comparison, `clone`, and `new` without a constructor.
    pub fn psi_new_class(
        entry: *mut zend_class_entry,
        is_open: unsafe extern "C" fn(*mut zend_object) -> bool,
    ) -> *mut Behaviour;
    pub fn psi_declare_constant(class: *mut zend_class_entry, name: *const c_char, value: *const Zval);
    /// Lets PHP tell subclasses while it compares the methods of others.
    pub fn psi_foretell_parent(class: *mut Behaviour, parent: *mut Behaviour);
    /// The parent has its properties, and the class has none yet.
    pub fn psi_extend_class(class: *mut Behaviour, parent: *mut Behaviour, inherits_constructors: bool);
    /// `declared` is a `zend_internal_arg_info`.
    pub fn psi_declare_hooked_property(
        class: *mut Behaviour,
        declared: *const c_void,
        get: Option<Handler>,
        set: Option<Handler>,
        is_field: bool,
    );
    pub fn psi_implement_interface(class: *mut Behaviour, interface: *mut zend_class_entry);
    /// Chooses the handlers for what the class has by now.
    pub fn psi_complete_class(class: *mut Behaviour);
    pub fn psi_install_elements(class: *mut Behaviour, elements: *const Elements);
    /// Takes from the module's classes what PHP would trip over as it frees them: inherited properties, whose classes
    /// may have gone first, and the aliases of cases, which a debug build does not expect.
    pub fn psi_prepare_unloading(module: *const zend_module_entry);
    pub fn psi_free_class(class: *mut Behaviour);
}

unsafe extern "C" {
    /// The handlers that lead to `offsetGet` and `offsetSet`.
    pub fn psi_read_dimension(
        object: *mut zend_object,
        offset: *mut Zval,
        purpose: c_int,
        result: *mut Zval,
    ) -> *mut Zval;
    pub fn psi_write_dimension(object: *mut zend_object, offset: *mut Zval, value: *mut Zval);
    /// For `getIterator`, which must be the running function.
    pub fn psi_iterate_vector(out: *mut Zval, vector: *const Zval);
    /// Frees the value of the last assignment to a property, at the end of a request.
    pub fn psi_forget_assignment();

    pub fn psi_register_enum(name: *const c_char) -> *mut zend_class_entry;
    pub fn psi_add_case(class: *mut zend_class_entry, name: *const c_char, value: i64);
    /// After all cases.
    pub fn psi_add_case_alias(class: *mut zend_class_entry, name: *const c_char, original: *const c_char);
    /// The class holds it until the request ends.
    pub fn psi_case_at(class: *mut zend_class_entry, position: u32) -> *mut zend_object;
    /// Whether it is a case of one of this extension's enums.
    pub fn psi_is_own_case(object: *mut zend_object) -> bool;
}
