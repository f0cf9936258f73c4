//! What a handle has beside its pointer, the request's slots, and constructors: all that a body must know of them.

use psi_clang::{Layout, Type};

use super::checker::{Broken, Checked, Items};
use crate::base::error;
use crate::ir::{ClassId, Members, PhpType, SlotDeclaration};
use crate::syntax::{self, Access, Declarator, Item, Name};

/// Of the struct and the C state in one object.
const MOST_BYTES: u64 = 1 << 30;

impl Items<'_> {
    /// The type of `$this` in a class `for` this type, and the room for its struct.
    pub(super) fn wrapped(&mut self, written: &Name, is_vector: bool) -> Checked<(Type, Members)> {
        let ty = self.c_type(written)?;
        let members = |layout, has_struct| Members { slots: Vec::new(), state: Vec::new(), has_struct, layout };
        if is_vector && !ty.is_number() {
            return Err(error(written.span, format!("a vector holds numbers, and `{ty}` is none")).into());
        }
        if ty.is_pointer() || is_vector {
            let pointer = if is_vector { Type::pointer_to(ty) } else { ty };
            return Ok((pointer, members(Layout { size: 0, align: 1 }, false)));
        }
        let is_flexible = self.flexible_member(&ty).is_some();
        let reason = match self.layout_of(&ty) {
            _ if !ty.is_record() => "is neither a pointer nor a struct",
            Some(layout) if !is_flexible && layout.size <= MOST_BYTES => {
                return Ok((Type::pointer_to(ty), members(layout, true)));
            }
            Some(_) if !is_flexible => "is too large to live in an object",
            Some(_) => "ends in an array of no fixed length, so it cannot live in an object",
            None => "is only declared, without its fields, so it cannot live in an object",
        };
        Err(error(written.span, format!("`{ty}` {reason}")).help(format!("to wrap a pointer, write `{ty} *`")).into())
    }

    /// Once all classes and constants are known.
    pub fn declare_members(&mut self, items: &[Item]) {
        for item in items {
            if let Item::Slot(slot) = item {
                let declared = self.slot(slot, None);
                let declared = self.member(&slot.name, declared);
                self.block.slots.extend(declared);
            }
            let Item::Class(class) = item else { continue };
            let Some(id) = self.block.class_at(&class.name) else { continue };
            for slot in &class.slots {
                let declared = self.slot(slot, Some(id));
                let declared = self.member(&slot.name, declared);
                self.block.classes[id].members.slots.extend(declared);
            }
            for declarator in &class.state {
                let declared = self.add_state(declarator, id);
                self.member(&declarator.name, declared);
            }
            let hooked = class.properties.iter().filter(|own| matches!(own.access, Access::Hooks { .. }));
            let methods = class.methods.iter().map(|own| &own.signature.name);
            let methods = methods.chain(self.block.classes[id].vector_methods.iter().map(|own| &own.name));
            self.for_scripts
                .extend(hooked.map(|own| &own.property.name).chain(methods).map(|name| (id, name.text.clone())));
            self.current_class = Some(id);
            self.declare_constructor(class, id);
            self.current_class = None;
        }
    }

    fn member<T>(&mut self, name: &Name, declared: Checked<T>) -> Option<T> {
        self.broken.extend(declared.is_err().then(|| Broken::Member(name.text.clone())));
        self.report(declared)
    }

    /// Whether a slot or C state of this name had an error.
    pub fn is_broken_member(&self, name: &str) -> bool {
        self.broken.contains(&Broken::Member(name.into()))
    }

    fn slot(
        &mut self,
        syntax::Slot { ty: written, name }: &syntax::Slot,
        class: Option<ClassId>,
    ) -> Checked<SlotDeclaration> {
        let others = class.map_or(&self.block.slots, |class| &self.block.classes[class].members.slots);
        if name.text == "this" || others.iter().any(|other| other.name == name.text) {
            return Err(error(name.span, format!("there is a `${}` already", name.text))
                .help("choose another name")
                .into());
        }
        let is_c = !written.name.text.contains('\\') && self.facts.typedefs.contains_key(&written.name.text);
        let is_php = PhpType::BUILT_IN.iter().any(|ty| ty.to_string() == written.name.text)
            || self.own_class(&written.name.text).is_some()
            || self.own_enum(&written.name.text).is_some();
        if is_c && !is_php && class.is_some() {
            let help = format!("for C state, leave out the `$`: `private {} {};`", written.name.text, name.text);
            return Err(error(written.span, "a slot has a PHP type, and this is one of C's").help(help).into());
        }
        let ty = self.hint(written, class)?;
        if ty.ty == PhpType::Void || ty.or_false {
            return Err(error(written.span, format!("a slot cannot have the type `{ty}`")).help("use `mixed`").into());
        }
        Ok(SlotDeclaration { name: name.text.clone(), ty })
    }

    fn add_state(&mut self, Declarator { ty: written, name }: &Declarator, class: ClassId) -> Checked<()> {
        if self.block.classes[class].members.state.iter().any(|(other, ..)| *other == name.text) {
            return Err(error(name.span, format!("there is a `{}` already", name.text))
                .help("choose another name")
                .into());
        }
        if ["string", "array", "callable", "mixed"].contains(&written.text.as_str())
            && !self.facts.typedefs.contains_key(&written.text)
        {
            let help = format!("for a slot, add a `$`: `private {} ${};`", written.text, name.text);
            return Err(error(written.span, "C state has a C type, and this is one of PHP's").help(help).into());
        }
        // `bool` needs no header here.
        let is_bool = written.text == "bool" && self.probe("bool")?.is_err();
        let ty = if is_bool { crate::ir::types::boolean() } else { self.c_type(written)? };
        let own = self.layout(&ty, written.span)?;
        let Members { state, layout, .. } = &mut self.block.classes[class].members;
        let offset = layout.size.next_multiple_of(own.align);
        if offset.saturating_add(own.size) > MOST_BYTES {
            return Err(error(name.span, format!("`{}` is too large to live in an object", name.text)).into());
        }
        *layout = Layout { size: offset + own.size, align: layout.align.max(own.align) };
        state.push((name.text.clone(), ty, offset));
        Ok(())
    }

    /// Its mistakes are reported with its body's.
    fn declare_constructor(&mut self, class: &syntax::Class, id: ClassId) {
        let written =
            class.methods.iter().find(|method| method.signature.name.text.eq_ignore_ascii_case("__construct"));
        let (errors, foreign) = (self.sink.errors.len(), self.block.foreign.len());
        let signature = written.map(|written| self.signature(&written.signature, Some(id)));
        self.broken.extend(matches!(signature, Some(Err(_))).then_some(Broken::Constructor(id)));
        let own = &mut self.block.classes[id];
        own.constructor = own.vector_methods.first().cloned().or(signature.and_then(Result::ok));
        self.sink.errors.truncate(errors);
        self.block.foreign.truncate(foreign);
    }
}
