//! Vector classes.

use super::checker::Items;
use crate::base::error;
use crate::ir::{ClassId, PhpType, Purpose, Signature};
use crate::syntax::{self, Free, Name};

impl Items<'_> {
    /// Gives it the signatures of the run time's methods, with the constructor's first.
    pub(super) fn declare_vector(&mut self, written: &syntax::Class, id: ClassId) {
        use PhpType::{Array, Bool, Float, Int, Iterator, Mixed, String, Void};
        let element = match self.block.classes[id].c_type.pointee() {
            Some(ty) if ty.is_floating() => Float,
            Some(ty) if ty.integer().is_some() => Int,
            _ => Bool,
        };
        let (own, offset) = (PhpType::Class(self.class_ref(id)), ("offset", Mixed));
        let method =
            |name, parameters: &[_], result| Signature::method(Name::new(name, written.name.span), parameters, result);
        let class = &mut self.block.classes[id];
        class.interfaces = vec!["Countable", "ArrayAccess", "IteratorAggregate"];
        class.vector_methods = vec![
            Signature { purpose: Purpose::Constructor, ..method("__construct", &[("count", Int)], Void) },
            Signature { purpose: Purpose::Cloner, ..method("__clone", &[], Void) },
            Signature { has_this: false, ..method("fromArray", &[("values", Array)], own.clone()) },
            Signature { has_this: false, ..method("fromBytes", &[("bytes", String)], own.clone()) },
            method("toArray", &[], Array),
            method("toBytes", &[], String),
            method("fill", &[("value", element.clone())], Void),
            method("slice", &[("offset", Int), ("count", Int)], own),
            method("count", &[], Int),
            method("getIterator", &[], Iterator),
            method("offsetExists", std::slice::from_ref(&offset), Bool),
            method("offsetGet", std::slice::from_ref(&offset), element),
            method("offsetSet", &[offset.clone(), ("value", Mixed)], Void),
            method("offsetUnset", &[offset], Void),
        ];

        let is_taken =
            |name: &&Name| class.vector_methods.iter().any(|own| own.name.text.eq_ignore_ascii_case(&name.text));
        let again = written.methods.iter().map(|method| &method.signature.name).filter(is_taken);
        let again = again.map(|name| {
            error(name.span, format!("every vector has a `{}` already", name.text)).help("choose another name")
        });
        let free = written.free.as_ref().map(|free| match free {
            Free::Function(name) => name.span,
            Free::Body(keyword, _) => *keyword,
        });
        let private =
            written.slots.iter().map(|slot| slot.name.span).chain(written.state.iter().map(|state| state.name.span));
        let unwanted =
            free.into_iter().chain(private).chain(written.parent.as_ref().map(|parent| parent.span)).map(|span| {
                error(span, "a vector has no parent, no `free` and no private members")
                    .help("for those, declare a class that holds the vector in a slot")
            });
        self.sink.errors.extend(again.chain(unwanted));
    }
}
