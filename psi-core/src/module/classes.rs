//! Registering handle classes, with all that PHP knows of them.

use std::ffi::CStr;
use std::ptr;

use crate::call::arginfo::ArgInfo;
use crate::call::function::Function;
use crate::call::signature::Parameter;
use crate::fault::throw;
use crate::object::class::{Class, ClassEntry, Described};
use crate::object::handlers::{Create, create_object};
use crate::vector::element::Element;
use crate::vector::handlers::elements;
use crate::vector::methods::Vector;
use crate::zend::Zval;
use crate::zend::api::zend_function_entry;
use crate::zend::classes::{self, Elements};

#[derive(Clone, Copy)]
pub struct Declaration {
    pub class: &'static Class,
    pub create: Create,
    /// A vector's own methods, and the way to its elements.
    pub vector: Option<(&'static [Function], &'static Elements)>,
    pub methods: &'static [Function],
    pub properties: &'static [Property],
    pub constants: &'static [(&'static CStr, Zval)],
    pub interfaces: &'static [&'static str],
}

pub struct Property {
    /// Its name and its type.
    pub declared: Parameter,
    pub get: Option<Function>,
    pub set: Option<Function>,
    pub is_field: bool,
}

impl Declaration {
    pub const fn of<C: Described>() -> Declaration {
        let (class, create) = (C::CLASS, create_object::<C>);
        Declaration { class, create, vector: None, methods: &[], properties: &[], constants: &[], interfaces: &[] }
    }

    pub const fn of_vector<C: Described, E: Element>() -> Declaration {
        Declaration { vector: Some((Vector::<C, E>::METHODS, const { &elements::<C, E>() })), ..Declaration::of::<C>() }
    }

    /// With its methods and its constants.
    ///
    /// # Safety
    /// PHP is starting the module.
    pub(super) unsafe fn register(&self, name: &CStr) {
        let methods =
            self.vector.into_iter().flat_map(|(own, _)| own).chain(self.methods).filter(|method| method.is_present());
        let entries: Vec<_> =
            methods.map(|method| method.entry(true, false)).chain([zend_function_entry::end()]).collect();
        // SAFETY: the caller's promise, and PHP copies what it needs.
        unsafe {
            self.class.entry.register(name, &entries, self.create);
            for (name, value) in self.constants {
                classes::psi_declare_constant(self.class.entry.get(), name.as_ptr(), value);
            }
        }
    }

    /// Its parent has been linked.
    unsafe fn link(&self) {
        let own = self.class.entry.behaviour();
        // SAFETY: the promise of `link_all`.
        unsafe {
            if let Some(parent) = self.class.parent {
                classes::psi_extend_class(own, parent.entry.behaviour(), self.class.is_made_like(parent));
            }
            for Property { declared, get, set, is_field } in self.properties {
                let (declared, [get, set]) =
                    (ArgInfo::parameter(declared), [get, set].map(|hook| hook.map(|hook| hook.handler)));
                classes::psi_declare_hooked_property(own, ptr::from_ref(&declared).cast(), get, set, *is_field);
            }
            self.interfaces.iter().for_each(|name| classes::psi_implement_interface(own, throw::find(name)));
        }
    }
}

/// Methods can name any class, so PHP compares them with those that they override only once it has all.
///
/// # Safety
/// PHP is starting the module, and these are registered.
pub(super) unsafe fn link_all(mut declarations: Vec<&Declaration>) {
    declarations.sort_by_key(|declaration| declaration.class.lineage().count());
    // SAFETY: the caller's promise.
    unsafe {
        for &Declaration { class, .. } in &declarations {
            class
                .parent
                .into_iter()
                .for_each(|parent| classes::psi_foretell_parent(class.entry.behaviour(), parent.entry.behaviour()));
        }
        declarations.iter().for_each(|declaration| declaration.link());
        for &Declaration { class, vector, .. } in declarations {
            classes::psi_complete_class(class.entry.behaviour());
            vector
                .into_iter()
                .for_each(|(_, elements)| classes::psi_install_elements(class.entry.behaviour(), elements));
        }
    }
}

/// # Safety
/// It has no objects any more.
pub(super) unsafe fn unregister(entry: &ClassEntry) {
    if !entry.behaviour().is_null() {
        // SAFETY: the caller's promise.
        unsafe { classes::psi_free_class(entry.behaviour()) };
        entry.set(ptr::null_mut(), ptr::null_mut());
    }
}
