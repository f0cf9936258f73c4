//! `extends`, between handle classes.

use super::checker::{Checked, Items};
use crate::base::{Diagnostic, error};
use crate::ir::{ClassId, ClassRef, Expected, Free, Hint, Parameter, Passing, PhpType, Signature, types};
use crate::syntax::{self, Item, Name};

impl Items<'_> {
    /// Once all classes are known.
    pub(super) fn declare_parents(&mut self, items: &[Item]) {
        let written = items.iter().filter_map(|item| {
            let Item::Class(class @ syntax::Class { parent: Some(parent), is_vector: false, .. }) = item else {
                return None;
            };
            Some((self.block.class_at(&class.name)?, parent))
        });
        let mut written: Vec<_> = written.collect();
        for &(id, name) in &written {
            let parent = self.parent(id, name);
            self.block.classes[id].parent = self.report(parent);
        }
        written.sort_by_key(|&(id, _)| self.block.ancestry(id).count());
        written.into_iter().for_each(|(id, name)| self.inherit_free(id, name));
    }

    fn parent(&mut self, id: ClassId, name: &Name) -> Checked<ClassRef> {
        let unfit = |what| {
            error(name.span, format!("a class cannot extend `{}`, which is {what}", self.sources.text(name.span)))
        };
        let (vector, other) = (unfit("a vector"), unfit("no handle class"));
        if self.is_exception(&name.text) || self.own_enum(&name.text).is_some() {
            return Err(other.into());
        }
        let parent = self.handle_class(name)?;
        match parent.id {
            Some(own) if self.block.classes[own].is_vector() => return Err(vector.into()),
            Some(_) if self.block.descends(&parent, &self.class_ref(id)) == Some(true) => {
                let cycle = error(name.span, format!("`{}` would extend itself", self.block.classes[id].name.text));
                return Err(cycle.help("extend another class, or leave out `extends`").into());
            }
            Some(_) => {}
            None => self.expect(&parent, Expected::IsVector(false), vector),
        }
        Ok(parent)
    }

    /// The parent has its own by now.
    fn inherit_free(&mut self, id: ClassId, name: &Name) {
        let own = &self.block.classes[id];
        let Some(parent) = own.parent.clone().filter(|_| !own.free.is_any()) else { return };
        let declared = parent.id.map(|parent| &self.block.classes[parent]);
        let free = match declared.map(|parent| &parent.free) {
            Some(Free::Nothing) => return,
            Some(Free::Function(function)) => Free::Function(*function),
            Some(Free::Body(_) | Free::Inherited) | None => Free::Inherited,
        };
        let unsuited = error(
            name.span,
            format!("the `free` of `{}` frees a pointer, but this struct lives in its object", parent.name),
        )
        .help("give this class a `free` of its own, if only `free do { }`");
        match declared.map(|parent| parent.members.has_struct) {
            Some(false) if own.members.has_struct => self.sink.errors.push(unsuited),
            None if own.members.has_struct => self.expect(&parent, Expected::SuitsStruct, unsuited),
            Some(_) | None => {}
        }
        self.block.classes[id].free = free;
    }

    /// Its own, or the one that it inherits, which must make the same C type.
    pub fn constructor_of(&self, id: ClassId) -> Option<&Signature> {
        let kind = |class: &crate::ir::Class| (types::identity(&class.c_type), class.members.has_struct);
        let alike = self.block.ancestry(id).take_while(|class| kind(class) == kind(&self.block.classes[id]));
        alike.filter_map(|class| class.constructor.as_ref()).next()
    }

    /// Once all methods and properties of the block are known.
    pub fn check_overrides(&mut self, written: &syntax::Class, id: ClassId) {
        let (own, ancestors) = (&self.block.classes[id], || self.block.ancestry(id).skip(1));
        let methods = own.signatures().filter_map(|own| self.check_against_ancestors(own, id).err());
        let properties = own.properties.iter().map(|own| &own.property).filter_map(|own| {
            let inherited =
                ancestors().flat_map(|class| &class.properties).find(|other| other.property.name == own.name)?;
            let span = written.properties.iter().find(|other| other.property.name.text == own.name)?.property.ty.span;
            let wanted = &inherited.property.ty;
            (*wanted != own.ty)
                .then(|| error(span, format!("`${}` must be of type `{wanted}`, as in the parent class", own.name)))
        });
        let errors: Vec<_> = methods.chain(properties).collect();
        self.sink.errors.extend(errors);
    }

    /// A method of this class must fit the nearest one of the same name that it overrides.
    pub fn check_against_ancestors(&self, own: &Signature, id: ClassId) -> Result<(), Diagnostic> {
        let is_same = |other: &&Signature| other.name.text.eq_ignore_ascii_case(&own.name.text);
        match self.block.ancestry(id).skip(1).find_map(|class| Some((class, class.signatures().find(is_same)?))) {
            Some((class, other)) if !own.constructs() => self.check_override(own, other, &class.name.text),
            _ => Ok(()),
        }
    }

    /// By PHP's rules. `owner` is the class or interface that has the `other`.
    pub(super) fn check_override(&self, own: &Signature, other: &Signature, owner: &str) -> Result<(), Diagnostic> {
        let is_variadic = |parameter: &&Parameter| parameter.passing == Passing::Variadic;
        let is_optional = |parameter: &Parameter| parameter.default.is_some() || is_variadic(&parameter);
        let takes = |(index, wanted): (usize, &Parameter)| {
            own.parameters.get(index).or(own.parameters.last().filter(is_variadic)).is_some_and(|given| {
                is_reference(given) == is_reference(wanted)
                    && (is_optional(given) || !is_optional(wanted))
                    && self.is_subtype(&accepted(wanted), &accepted(given))
            })
        };
        let rest = other.parameters.last().filter(is_variadic);
        let fits = own.has_this == other.has_this
            && (own.by_reference || !other.by_reference)
            && other.parameters.iter().enumerate().all(takes)
            && rest.is_none_or(|rest| {
                own.parameters.iter().any(|own| is_variadic(&own))
                    && (other.parameters.len()..own.parameters.len()).all(|index| takes((index, rest)))
            })
            && own.parameters.iter().skip(other.parameters.len()).all(is_optional)
            && (other.result.ty == PhpType::Resource
                || (own.result.ty != PhpType::Resource && self.is_subtype(&own.result, &other.result)));
        let unfit = || error(own.name.span, format!("`{}` does not fit the one that `{owner}` has", own.name.text));
        if fits { Ok(()) } else { Err(unfit().help(format!("declare it as `{other}`"))) }
    }

    /// What only another block can tell is left to PHP.
    fn is_subtype(&self, narrow: &Hint, wide: &Hint) -> bool {
        match (&narrow.ty, &wide.ty) {
            (PhpType::Void, other) | (other, PhpType::Void) => *other == PhpType::Void,
            (PhpType::Class(class), PhpType::Class(ancestor))
                if self.block.descends(class, ancestor) != Some(false) =>
            {
                wide.includes(&Hint { ty: wide.ty.clone(), ..narrow.clone() })
            }
            _ => wide.includes(narrow),
        }
    }
}

fn is_reference(parameter: &Parameter) -> bool {
    matches!(parameter.passing, Passing::Out | Passing::InOut)
}

/// The type that PHP is told.
fn accepted(Parameter { ty, passing, .. }: &Parameter) -> Hint {
    match passing {
        _ if ty.ty == PhpType::Resource => Hint::of(PhpType::Mixed),
        Passing::Out => Hint::of(PhpType::Mixed),
        Passing::InOut => Hint { nullable: true, ..ty.clone() },
        Passing::Value | Passing::Variadic => ty.clone(),
    }
}
