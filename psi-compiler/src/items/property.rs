//! The properties of exceptions, and the types of those of handle classes.

use super::checker::{Broken, Checked, Items, Stop};
use crate::base::{error, list};
use crate::ir::{ClassId, Hint, NameKind, PhpType, Property, property_key};
use crate::syntax::{self, Name};

/// Those of PHP's own exceptions.
const TAKEN: [&str; 8] = ["message", "code", "file", "line", "trace", "previous", "string", "severity"];

impl Items<'_> {
    /// Once all exceptions have their parents.
    pub(super) fn declare_properties(&mut self, exception: &syntax::Exception) {
        for written in &exception.properties {
            let property = self.property(&exception.name.text, written);
            let own = self.block.exceptions.iter().position(|other| other.name.span == exception.name.span);
            match (self.report(property), own) {
                (Some(property), Some(own)) => self.block.exceptions[own].properties.push(property),
                _ => _ = self.broken.insert(Broken::Property(written.name.text.clone())),
            }
        }
    }

    fn property(&mut self, class: &str, syntax::Property { docs, ty, name }: &syntax::Property) -> Checked<Property> {
        let can_be_severe = self.block.lineage(class).any(|ancestor| ancestor.parent == "ErrorException");
        if TAKEN.contains(&name.text.as_str()) && (name.text != "severity" || can_be_severe) {
            let help =
                format!("choose another name, such as `$source{}{}`", name.text[..1].to_uppercase(), &name.text[1..]);
            return Err(error(name.span, format!("PHP's exceptions already have a `${}`", name.text))
                .help(help)
                .into());
        }
        let is_related = |other: &str| {
            let descends =
                |child: &str, parent: &str| self.block.lineage(child).any(|ancestor| ancestor.name.text == parent);
            descends(class, other) || descends(other, class)
        };
        let has_it = |other: &&crate::ir::Exception| other.properties.iter().any(|property| property.name == name.text);
        if let Some(other) = self.block.exceptions.iter().filter(has_it).find(|other| is_related(&other.name.text)) {
            let twice = error(name.span, format!("`{}` already has a `${}`", other.name.text, name.text));
            return Err(twice.help("remove one of them").into());
        }
        match self.hint(ty, None)? {
            ty @ Hint {
                ty: PhpType::Bool | PhpType::Int | PhpType::Float | PhpType::String, or_false: false, ..
            } => Ok(Property { docs: docs.clone(), name: name.text.clone(), ty }),
            _ => Err(error(
                ty.span,
                "an exception's property is an `int`, `float`, `string` or `bool`, or one of these with `?`",
            )
            .into()),
        }
    }

    /// A handle class's. Its hooks are checked as methods are.
    pub fn hooked_property(&mut self, class: ClassId, written: &syntax::Property) -> Checked<Property> {
        let syntax::Property { docs, ty, name } = written;
        if self.block.classes[class].properties.iter().any(|other| other.property.name == name.text) {
            return Err(error(name.span, format!("there is a `${}` already", name.text))
                .help("choose another name")
                .into());
        }
        let hint = self.hint(ty, Some(class))?;
        if matches!(hint.ty, PhpType::Void | PhpType::Callable | PhpType::Resource) {
            return Err(error(ty.span, format!("PHP has no properties of type `{}`", hint.ty))
                .help("use a method")
                .into());
        }
        Ok(Property { docs: docs.clone(), name: name.text.clone(), ty: hint })
    }

    /// The type of a property that a `throw` fills. That of another block's is left to the run time.
    pub fn property_type(&mut self, class: &str, name: &Name) -> Checked<Hint> {
        let properties = || self.block.lineage(class).flat_map(|exception| &exception.properties);
        if let Some(property) = properties().find(|property| property.name == name.text) {
            return Ok(property.ty.clone());
        }
        let names: Vec<_> = properties().map(|property| property.name.clone()).collect();
        let unknown = error(name.span, format!("`{class}` has no property `${}`", name.text));
        if let Some((_, position)) = [("message", "first"), ("code", "second")].iter().find(|row| row.0 == name.text) {
            let named = error(name.span, format!("the {} is the {position} argument, and has no name", name.text));
            return Err(named.help("write `throw Class(message, code)`").into());
        }
        let help = match names.is_empty() {
            true => format!("declare it, as in `exception Name {{ int ${}; }}`", name.text),
            false => format!("its properties are {}", list(&names, "and")),
        };
        let outermost = self.block.lineage(class).last().map_or(class, |exception| &exception.parent);
        if !self.block.foreign.iter().any(|foreign| foreign.name.text.eq_ignore_ascii_case(outermost)) {
            let is_broken = self.broken.contains(&Broken::Property(name.text.clone()));
            return Err(if is_broken { Stop::Silent } else { unknown.suggest(&name.text, &names, help).into() });
        }
        let key = Name::new(property_key(outermost, &name.text), name.span);
        self.foreign_class(&key, NameKind::Exception, unknown.message, help, false).map(|()| Hint::of(PhpType::Mixed))
    }
}
