//! `implements`.

use super::checker::{Broken, Checked, Items, Stop};
use crate::base::{error, list};
use crate::ir::{ClassId, PhpType, Signature};
use crate::syntax::{self, Name};

type Method = (&'static str, &'static [(&'static str, PhpType)], PhpType);

const OFFSET: (&str, PhpType) = ("offset", PhpType::Mixed);

static INTERFACES: [(&str, &[Method]); 5] = [
    ("Countable", &[("count", &[], PhpType::Int)]),
    ("IteratorAggregate", &[("getIterator", &[], PhpType::Iterator)]),
    (
        "ArrayAccess",
        &[
            ("offsetExists", &[OFFSET], PhpType::Bool),
            ("offsetGet", &[OFFSET], PhpType::Mixed),
            ("offsetSet", &[OFFSET, ("value", PhpType::Mixed)], PhpType::Void),
            ("offsetUnset", &[OFFSET], PhpType::Void),
        ],
    ),
    ("JsonSerializable", &[("jsonSerialize", &[], PhpType::Mixed)]),
    ("Stringable", &[("__toString", &[], PhpType::String)]),
];

impl Items<'_> {
    /// Once all methods of the block are known.
    pub fn declare_interfaces(&mut self, written: &syntax::Class, id: ClassId) {
        for name in &written.interfaces {
            let interface = self.interface(name, id);
            let (interface, own) = (self.report(interface), &mut self.block.classes[id].interfaces);
            own.extend(interface.filter(|interface| !own.contains(interface)));
        }
    }

    fn interface(&self, name: &Name, id: ClassId) -> Checked<&'static str> {
        let names = || INTERFACES.iter().map(|(name, _)| *name);
        let Some((interface, methods)) = INTERFACES.iter().find(|(own, _)| own.eq_ignore_ascii_case(&name.text)) else {
            let unknown = error(name.span, format!("a class cannot implement `{}`", self.sources.text(name.span)));
            return Err(match ["Iterator", "Traversable"].contains(&name.text.as_str()) {
                true => unknown.help("implement `IteratorAggregate`, with `yield` in its `getIterator`"),
                false => unknown.suggest(&name.text, names(), format!("the interfaces are {}", list(names(), "and"))),
            }
            .into());
        };
        for (method, parameters, result) in *methods {
            let wanted = Signature::method(Name::new(*method, name.span), parameters, result.clone());
            let mut all = self.block.ancestry(id).flat_map(|class| class.signatures());
            let Some(own) = all.find(|own| own.name.text.eq_ignore_ascii_case(method)) else {
                let missing = error(name.span, format!("`{interface}` needs a method `{method}`"));
                // One that had an error is missing too.
                return Err(if self.block.ancestry(id).any(|class| self.has_broken_method(class)) {
                    Stop::Silent
                } else {
                    missing.help(format!("add `{wanted}` to the class, or to a parent in the same block")).into()
                });
            };
            if own.is_optional {
                let needed =
                    error(own.name.span, format!("`{method}` cannot be `optional`, since `{interface}` needs it"));
                return Err(needed.help("remove `optional`, or the interface").into());
            }
            self.check_override(own, &wanted, interface)?;
        }
        Ok(interface)
    }

    fn has_broken_method(&self, class: &crate::ir::Class) -> bool {
        self.broken.contains(&Broken::Method(class.name.text.clone()))
    }

    pub fn note_broken_method(&mut self, class: ClassId) {
        self.broken.insert(Broken::Method(self.block.classes[class].name.text.clone()));
    }
}
