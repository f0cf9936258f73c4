//! libclang's types, as plain data.

use clang::{CallingConvention, Entity, EntityKind, TypeKind};

use crate::facts::Facts;
use crate::types::{Bits, Convention, Field, Integer, Kind, Layout, Parameter, Record, Signature, Type};

/// `declarator` is the declaration that spells the type, which alone has the names of a function pointer's parameters.
pub fn convert<'tu>(ty: clang::Type<'tu>, declarator: Option<Entity<'tu>>, facts: &mut Facts) -> Type {
    let mut reader = Reader { facts, unread: Vec::new() };
    let converted = reader.ty(ty, declarator);
    // A work list, since structs can point to each other in chains of any length.
    while let Some((key, record)) = reader.unread.pop() {
        let mut fields = Vec::new();
        reader.fields(record, 0, false, &mut fields);
        reader.facts.records.entry(key).and_modify(|record| record.fields = fields);
    }
    converted
}

/// What to call the type of `typedef __typeof__(…) name`, whose own spelling is that `typeof`.
pub fn spell_typeof(typedef: Entity<'_>, spelling: &str) -> String {
    let operand = typedef.get_children().pop().filter(|child| child.is_expression());
    let ty = operand.and_then(|operand| operand.get_type());
    match (ty, spelling.split_once('(')) {
        (Some(ty), _) if spelling.starts_with("typeof (") => ty.get_display_name(),
        (_, Some(("typeof", inner))) => inner.strip_suffix(')').unwrap_or(inner).into(),
        _ => spelling.into(),
    }
}

/// `typeof` forgets the typedef of the integer that a type is built on, which alone tells `wchar_t` from `int`.
pub fn restore_aliases(typedef: Entity<'_>, ty: &mut Type, facts: &mut Facts) {
    let named = typedef.get_children().into_iter().next().filter(|child| child.get_kind() == EntityKind::TypeRef);
    let Some(named) = named.and_then(|named| named.get_type()).map(|named| convert(named, None, facts)) else { return };
    let mut outer = ty;
    while let Kind::Pointer(unit) | Kind::Array(unit, _) = &mut outer.kind {
        if unit.integer().is_some() && unit.integer() == named.integer() {
            unit.aliases.clone_from(&named.aliases);
        }
        outer = unit;
    }
}

struct Reader<'a, 'tu> {
    facts: &'a mut Facts,
    unread: Vec<(String, clang::Type<'tu>)>,
}

impl<'tu> Reader<'_, 'tu> {
    fn ty(&mut self, written: clang::Type<'tu>, mut declarator: Option<Entity<'tu>>) -> Type {
        let canonical = written.get_canonical_type();
        let mut aliases = Vec::new();
        let mut ty = written;
        while ty.get_kind() != canonical.get_kind() {
            let typedef = ty.get_declaration().filter(|declaration| declaration.get_kind() == EntityKind::TypedefDecl);
            aliases.extend(typedef.and_then(|typedef| typedef.get_name()));
            declarator = typedef.or(declarator);
            ty = typedef.and_then(|typedef| typedef.get_typedef_underlying_type()).unwrap_or(canonical);
        }
        let mut kind = self.kind(ty, declarator);
        let is_const = canonical.is_const_qualified();
        if let Kind::Array(element, _) = &mut kind {
            element.is_const |= is_const;
        }
        let enum_key = self.enumeration(canonical, &kind);
        Type { spelling: written.get_display_name(), is_const, aliases, kind, enum_key }
    }

    fn enumeration(&mut self, ty: clang::Type<'tu>, kind: &Kind) -> Option<String> {
        let (TypeKind::Enum, Kind::Integer(integer)) = (ty.get_kind(), kind) else { return None };
        let declaration = ty.get_declaration()?;
        let key = declaration.get_type()?.get_display_name();
        let member = |entity: Entity<'_>| {
            let (signed, unsigned) = entity.get_enum_constant_value()?;
            Some((entity.get_name()?, if integer.signed { signed.into() } else { unsigned.into() }))
        };
        let members = || declaration.get_definition().into_iter().flat_map(|own| own.get_children()).filter_map(member);
        self.facts.enums.entry(key.clone()).or_insert_with(|| members().collect());
        Some(key)
    }

    fn kind(&mut self, ty: clang::Type<'tu>, declarator: Option<Entity<'tu>>) -> Kind {
        let mut inner = |inner: Option<clang::Type<'tu>>| inner.map(|inner| Box::new(self.ty(inner, declarator)));
        let kind = match ty.get_kind() {
            TypeKind::Void => Some(Kind::Void),
            TypeKind::Bool => Some(Kind::Bool),
            TypeKind::Float => Some(Kind::Float),
            TypeKind::Double => Some(Kind::Double),
            TypeKind::LongDouble => ty.get_sizeof().ok().map(|size| Kind::LongDouble { size: size as u64 }),
            TypeKind::Enum => inner(ty.get_declaration().and_then(|e| e.get_enum_underlying_type())).map(|ty| ty.kind),
            TypeKind::Pointer => inner(ty.get_pointee_type()).map(Kind::Pointer),
            TypeKind::ConstantArray | TypeKind::IncompleteArray | TypeKind::VariableArray => {
                inner(ty.get_element_type()).map(|element| Kind::Array(element, ty.get_size().map(|n| n as u64)))
            }
            TypeKind::Record => self.record(ty),
            TypeKind::FunctionPrototype | TypeKind::FunctionNoPrototype => self.function(ty, declarator),
            _ => integer(ty).map(Kind::Integer),
        };
        kind.unwrap_or(Kind::Unsupported)
    }

    fn function(&mut self, ty: clang::Type<'tu>, declarator: Option<Entity<'tu>>) -> Option<Kind> {
        let types = ty.get_argument_types().unwrap_or_default();
        let mut entities = declarator.map(|declarator| declarator.get_children()).unwrap_or_default();
        entities.retain(|entity| entity.get_kind() == EntityKind::ParmDecl);
        if entities.len() != types.len() {
            entities.clear();
        }
        let parameters =
            types.iter().enumerate().map(|(i, &ty)| self.parameter(ty, entities.get(i).copied())).collect();
        let variadic = ty.get_kind() == TypeKind::FunctionPrototype && ty.is_variadic();
        let convention = match ty.get_calling_convention() {
            None | Some(CallingConvention::Cdecl | CallingConvention::SysV64) => Convention::C,
            Some(CallingConvention::Win64) => Convention::Microsoft,
            Some(_) => Convention::Other,
        };
        let result = self.ty(ty.get_result_type()?, None);
        Some(Kind::Function(Box::new(Signature { parameters, variadic, result, convention })))
    }

    fn parameter(&mut self, ty: clang::Type<'tu>, entity: Option<Entity<'tu>>) -> Parameter {
        let written = entity.and_then(|entity| entity.get_type()).unwrap_or(ty);
        let declared = self.ty(transparent_member(written).unwrap_or(written), entity);
        let (ty, array) = match declared.kind {
            Kind::Array(element, length) => {
                (Type { aliases: declared.aliases, ..Type::pointer_to(*element) }, Some(length))
            }
            Kind::Function(_) => (Type::pointer_to(declared), None),
            _ => (declared, None),
        };
        Parameter { name: entity.and_then(|entity| entity.get_name()), ty, array, nonnull: false }
    }

    fn record(&mut self, ty: clang::Type<'tu>) -> Option<Kind> {
        let declaration = ty.get_declaration()?;
        let key = declaration.get_type()?.get_display_name();
        if !self.facts.records.contains_key(&key) {
            let name = key.trim_start_matches("struct ").trim_start_matches("union ");
            let layout = ty.get_sizeof().ok().zip(ty.get_alignof().ok());
            let record = Record {
                name: name.chars().all(|c| c.is_alphanumeric() || c == '_').then(|| name.into()),
                is_union: declaration.get_kind() == EntityKind::UnionDecl,
                layout: layout.map(|(size, align)| Layout { size: size as u64, align: align as u64 }),
                fields: Vec::new(),
            };
            self.facts.records.insert(key.clone(), record);
            self.unread.push((key.clone(), ty));
        }
        Some(Kind::Record(key))
    }

    fn fields(&mut self, record: clang::Type<'tu>, base: u64, in_union: bool, fields: &mut Vec<Field>) {
        let in_union = in_union || is_union(record);
        for entity in record.get_fields().unwrap_or_default() {
            let (Some(ty), Ok(bit)) = (entity.get_type(), entity.get_offset_of_field()) else { continue };
            let bit = base + bit as u64;
            // Newer Clangs invent a name with spaces for an anonymous member.
            match entity.get_name().filter(|name| !name.contains(' ')) {
                None => self.fields(ty.get_canonical_type(), bit, in_union, fields),
                Some(name) => fields.push(Field {
                    name,
                    ty: self.ty(ty, Some(entity)),
                    offset: bit / 8,
                    bits: entity.get_bit_field_width().map(|width| Bits { shift: bit as u32 % 8, width: width as u32 }),
                    in_union,
                }),
            }
        }
    }
}

fn integer(ty: clang::Type<'_>) -> Option<Integer> {
    use TypeKind::{CharS, CharU, Int, Long, LongLong, SChar, Short, UChar, UInt, ULong, ULongLong, UShort};
    let signed = match ty.get_kind() {
        CharS | SChar | Short | Int | Long | LongLong => true,
        CharU | UChar | UShort | UInt | ULong | ULongLong => false,
        _ => return None,
    };
    Some(Integer { bits: ty.get_sizeof().ok()? as u32 * 8, signed, is_char: matches!(ty.get_kind(), CharS | CharU) })
}

fn is_union(ty: clang::Type<'_>) -> bool {
    ty.get_declaration().is_some_and(|declaration| declaration.get_kind() == EntityKind::UnionDecl)
}

/// glibc passes socket addresses as transparent unions, which are called like their first member.
fn transparent_member(ty: clang::Type<'_>) -> Option<clang::Type<'_>> {
    let union = Some(ty.get_canonical_type()).filter(|&ty| is_union(ty))?;
    let printed = union.get_declaration()?.get_pretty_printer().print();
    union.get_fields()?.first().filter(|_| printed.contains("transparent_union"))?.get_type()
}
