//! PHP's types, as they are written.

use super::checker::{Checked, Items};
use crate::base::{error, list, nearest};
use crate::ir::{ClassId, ClassRef, Hint, NameKind, PhpType};
use crate::syntax::{self, Name};

impl Items<'_> {
    pub fn hint(&mut self, hint: &syntax::Hint, class: Option<ClassId>) -> Checked<Hint> {
        let lower = hint.name.text.to_lowercase();
        let ty = match PhpType::BUILT_IN.into_iter().find(|ty| ty.to_string() == lower) {
            _ if !hint.others.is_empty() => union(hint)?,
            Some(ty) => ty,
            None if lower == "self" || lower == "static" => {
                let id = class.ok_or_else(|| {
                    error(hint.name.span, format!("`{lower}` has no meaning outside a class"))
                        .help("write the class's name, or move the function into its `class`")
                })?;
                PhpType::Class(self.class_ref(id))
            }
            None if hint.name.text == "resource" && self.own_class(&lower).is_none() => PhpType::Resource,
            None => match self.enum_named(&hint.name) {
                Some(found) => PhpType::Enum(found),
                None => PhpType::Class(self.handle_class(&hint.name)?),
            },
        };
        let is_redundant =
            matches!(ty, PhpType::Void | PhpType::Mixed) || (ty.members().contains(&PhpType::Bool) && hint.or_false);
        if is_redundant && (hint.nullable || hint.or_false) {
            let message = format!("`{}` is not a type in PHP", self.sources.text(hint.span));
            return Err(error(hint.span, message).help(format!("write `{ty}`")).into());
        }
        Ok(Hint { ty, nullable: hint.nullable, or_false: hint.or_false })
    }

    pub fn class_ref(&self, id: ClassId) -> ClassRef {
        ClassRef { name: self.block.classes[id].name.text.clone(), id: Some(id) }
    }

    pub fn own_class(&self, name: &str) -> Option<ClassId> {
        self.block.classes.position(|class| class.name.text.eq_ignore_ascii_case(name))
    }

    pub(super) fn handle_class(&mut self, name: &Name) -> Checked<ClassRef> {
        if let Some(id) = self.own_class(&name.text) {
            return Ok(self.class_ref(id));
        }
        let built_in = PhpType::BUILT_IN.map(|ty| ty.to_string());
        let classes = self.block.classes.iter().map(|class| &class.name);
        let classes = classes.chain(self.block.enums.iter().map(|own| &own.name)).map(|name| name.text.clone());
        let nearest = match name.text.to_lowercase().as_str() {
            "integer" | "long" => Some("int".into()),
            "double" | "real" => Some("float".into()),
            "boolean" => Some("bool".into()),
            "resource" | "stream" => Some("resource".into()),
            _ => nearest(&name.text, built_in.iter().cloned().chain(classes)),
        };
        let nearest = nearest.map(|nearest| self.as_written(&nearest, name));
        let looks_like_class = name.text.contains('\\') || name.text.starts_with(char::is_uppercase);
        let help = format!(
            "the types are {}, `resource`, and those that a `class` or an `enum` item declares",
            list(&built_in, "and").replace(" and ", ", ")
        );
        let is_certain = !looks_like_class || nearest.as_ref().is_some_and(|nearest| built_in.contains(nearest));
        let help = nearest.map_or(help, |nearest| format!("did you mean `{nearest}`?"));
        self.foreign_class(
            name,
            NameKind::Handle,
            format!("unknown PHP type `{}`", self.sources.text(name.span)),
            help,
            is_certain,
        )?;
        Ok(ClassRef { name: name.text.clone(), id: None })
    }
}

fn union(hint: &syntax::Hint) -> Checked<PhpType> {
    let mut members = Vec::new();
    for Name { text, span } in [&hint.name].into_iter().chain(&hint.others) {
        let member = PhpType::IN_UNIONS.into_iter().find(|member| member.to_string().eq_ignore_ascii_case(text));
        let unfit = || {
            error(*span, "a union has only `int`, `float`, `string`, `bool`, `array` and `null`").help("use `mixed`")
        };
        let member = member.ok_or_else(unfit)?;
        if members.contains(&member) {
            return Err(error(*span, format!("`{member}` is in this union twice")).help("remove one of them").into());
        }
        members.push(member);
    }
    Ok(PhpType::Union(PhpType::IN_UNIONS.into_iter().filter(|member| members.contains(member)).collect()))
}
