//! What C's types are to `bind`.

use psi_clang::{Field, Kind, Type};

use crate::ir::{ClassId, Free, Hint, types};
use crate::items::{Applied, Items, TypePattern};
use crate::survey::{Gap, Remedy};
use crate::syntax::{self, Item};

pub enum Sort {
    Void,
    Number,
    Handle(ClassId),
    /// It has a `type`, or points to a value that has one.
    Converted(Applied),
    /// By value, of a class whose objects hold one.
    Object(ClassId),
    /// By value.
    Struct,
    Callback,
    /// `char *`.
    Text,
    /// `wchar_t *`.
    WideText,
    /// `unsigned char *`.
    Bytes,
    /// `void *`.
    Untyped,
    /// A pointer to numbers, structs or pointers.
    Values,
    /// A pointer to a struct that C only declares.
    Opaque,
    Unsupported,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    ToC,
    ToPhp,
}

pub struct Sorter<'s> {
    pub items: &'s Items<'s>,
    /// Those of all classes but vectors.
    patterns: Vec<(ClassId, TypePattern)>,
}

impl<'s> Sorter<'s> {
    pub fn new(tree: &[Item], items: &'s Items<'s>) -> Self {
        let pattern = |item: &Item| {
            let Item::Class(syntax::Class { name, c_type, is_vector: false, .. }) = item else { return None };
            let id = items.own_class(&name.text)?;
            let class = &items.block.classes[id];
            let star = if class.members.has_struct { " *" } else { "" };
            Some((id, TypePattern::new(&format!("{}{star}", c_type.text), class.c_type.clone(), items.facts)))
        };
        Sorter { items, patterns: tree.iter().filter_map(pattern).collect() }
    }

    pub fn wraps(&self, class: ClassId, ty: &Type) -> bool {
        self.patterns.iter().any(|(id, pattern)| *id == class && pattern.names(ty))
    }

    /// Of several classes for the type, the eldest among `near` and its ancestors, or else the first that has no such parent.
    pub fn class_of(&self, ty: &Type, near: Option<ClassId>) -> Option<ClassId> {
        let eldest = |class: ClassId| {
            let lineage = std::iter::successors(Some(class), |&id| self.items.block.classes[id].parent.as_ref()?.id);
            lineage.filter(|&id| self.wraps(id, ty)).last()
        };
        near.and_then(eldest).or_else(|| eldest(self.patterns.iter().find(|(_, pattern)| pattern.names(ty))?.0))
    }

    pub fn sort(&self, ty: &Type, near: Option<ClassId>) -> Sort {
        if let Some(class) = self.class_of(ty, near) {
            return Sort::Handle(class);
        }
        if let Some(applied) = self.items.conversion_for(ty) {
            return Sort::Converted(applied);
        }
        let holds_struct = |class: &ClassId| self.items.block.classes[*class].members.has_struct;
        match (&ty.kind, ty.pointee()) {
            (Kind::Void, _) => Sort::Void,
            _ if ty.is_number() => Sort::Number,
            (Kind::Record(_), _) => match self.class_of(&Type::pointer_to(ty.clone()), near).filter(holds_struct) {
                Some(class) => Sort::Object(class),
                None => Sort::Struct,
            },
            _ if ty.callback().is_some() => Sort::Callback,
            _ if ty.is_c_string() => Sort::Text,
            _ if types::wide_bits(ty).is_some() => Sort::WideText,
            (_, Some(pointee)) if pointee.is_byte() => Sort::Bytes,
            (_, Some(pointee)) if pointee.is_void() => Sort::Untyped,
            (_, Some(pointee)) if pointee.spelling.contains("va_list") || matches!(pointee.kind, Kind::Array(..)) => {
                Sort::Unsupported
            }
            (_, Some(pointee)) if self.items.layout_of(pointee).is_some() => Sort::Values,
            (_, Some(pointee)) if pointee.is_record() => Sort::Opaque,
            _ => Sort::Unsupported,
        }
    }

    pub fn class_name(&self, class: ClassId) -> String {
        spelled(&self.items.block.classes[class].name.text)
    }

    pub fn vector_of(&self, pointer: &Type) -> Option<ClassId> {
        let is_for = |own: &Type| types::identity(own) == types::identity(pointer);
        self.items.block.classes.position(|class| class.is_vector() && is_for(&class.c_type))
    }

    /// The statement that frees a pointer which has no handle yet.
    pub fn freeing(&self, class: ClassId, pointer: &str) -> Option<String> {
        let block = &self.items.block;
        match &block.ancestry(class).map(|own| &own.free).find(|free| !matches!(free, Free::Inherited)) {
            Some(Free::Nothing) => None,
            Some(Free::Function(function)) => Some(format!("{}({pointer})", block.externs[*function].name)),
            // The handle goes at once, and runs its `free do`.
            _ => Some(format!("to_object({pointer})")),
        }
    }

    pub fn number_hint(&self, ty: &Type) -> String {
        match (&ty.kind, self.items.enum_for(ty)) {
            (_, Some(own)) => spelled(&own.name),
            (Kind::Bool, _) => "bool".into(),
            (Kind::Integer(_), _) => "int".into(),
            _ => "float".into(),
        }
    }

    pub fn converted_hint(&self, Applied { conversion, .. }: &Applied, direction: Direction) -> Result<String, Gap> {
        let syntax::Conversion { c_type, from, to, .. } = &conversion.written;
        let (is_there, part) = match direction {
            Direction::ToC => (from.is_some(), "from $x => VALUE;"),
            Direction::ToPhp => (to.is_some(), "to => RESULT;"),
        };
        let Hint { ty, nullable, .. } = &conversion.hint;
        let hint = spelled(&ty.to_string());
        if is_there {
            return Ok(if *nullable { or_null(&hint) } else { hint });
        }
        // Without that part, the value crosses as it would without a `type`.
        let own = &conversion.c_type.ty;
        if own.is_record() && hint == "array" {
            return self.check_struct(own, direction).map(|()| hint);
        }
        if own.is_number() && hint == self.number_hint(own) {
            return Ok(hint);
        }
        let problem = format!("the `type` of `{}` has no `{}`", c_type.text, part.split(' ').next().unwrap_or(part));
        Err(Gap { problem, remedy: Remedy::Item(format!("type {} as {hint} {{ {part} }}", c_type.text)) })
    }

    /// Whether an array can stand for this struct.
    pub fn check_struct(&self, ty: &Type, direction: Direction) -> Result<(), Gap> {
        let fields = self.items.fields(ty);
        let name = ty.spelling.trim_start_matches("const ");
        let parts = if direction == Direction::ToC { "from $x => VALUE;" } else { "to => RESULT;" };
        let gap = |why: &str| {
            Err(Gap {
                problem: format!("`{name}` {why}"),
                remedy: Remedy::Item(format!("type {name} as TYPE {{ {parts} }}")),
            })
        };
        for (index, field) in fields.iter().enumerate() {
            let is_counted = Field::is_near_count(fields, index);
            let has_length = fields.get(index + 1).is_some_and(Field::is_length) && !field.in_union;
            let own = if let Kind::Array(element, Some(1..)) = &field.ty.kind { element } else { &field.ty };
            match self.sort(own, None) {
                Sort::Text if has_length => return gap("has a string and its length"),
                Sort::Converted(applied) if !applied.by_pointer && self.converted_hint(&applied, direction).is_ok() => {
                }
                _ if own.is_record() && !field.in_union => self.check_struct(own, direction)?,
                _ if direction == Direction::ToPhp => {}
                Sort::Text | Sort::Callback | Sort::Handle(_) => {}
                _ if matches!(own.kind, Kind::Array(..)) => return gap("ends in a flexible array"),
                _ if is_counted && (own.is_pointer() || matches!(field.ty.kind, Kind::Array(..))) && !own.is_char() => {
                    return gap("has a count, which a script could set beyond what is there");
                }
                _ => {}
            }
        }
        Ok(())
    }
}

/// Whether the `type` is of an array typedef, and the parameter is that array rather than a pointer to one.
pub fn is_array_itself(applied: &Applied, parameter: &Type) -> bool {
    let own = &applied.conversion.c_type;
    matches!(own.ty.kind, Kind::Array(..)) && own.names(parameter)
}

/// A PHP name as both a file and the macro can spell it.
pub fn spelled(name: &str) -> String {
    name.replace('\\', "::")
}

pub fn or_null(hint: &str) -> String {
    match hint {
        _ if hint == "mixed" || hint.starts_with('?') || hint.ends_with("|null") => hint.into(),
        _ if hint.contains('|') => format!("{hint}|null"),
        _ => format!("?{hint}"),
    }
}
