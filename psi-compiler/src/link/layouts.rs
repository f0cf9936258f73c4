//! Generated Rust has Clang's offsets, and the shims those of the C compiler. A header can tell the two apart, and so
//! can a flag in `CC`, so the shims assert that they agree.

use std::fmt::Write;

use psi_clang::literal::quote;
use psi_clang::{Kind, Record};

use crate::ir::{Block, types};

/// What a failed assertion says, before the type's name.
const MARKER: &str = "psi_layout_of ";

/// They come after all other C, since they undefine the macros that are named like fields.
pub fn assertions(block: &Block) -> String {
    let is_nameable = |(key, record): &(&String, &Record)| record.name.is_some() && !key.contains("__va_list");
    let mut source = String::new();
    for (key, record) in block.laid_out.iter().filter_map(|key| block.records.get_key_value(key)).filter(is_nameable) {
        let Some(layout) = record.layout else { continue };
        let mut conditions = vec![format!("sizeof({key}) == {}", layout.size)];
        // A name that is reserved for the compiler may well be Clang's own.
        for field in record.fields.iter().filter(|field| field.bits.is_none() && !field.name.starts_with("__")) {
            let name = &field.name;
            undefine(&mut source, name);
            conditions.push(format!("__builtin_offsetof({key}, {name}) == {}", field.offset));
            let size = types::layout(&field.ty, &block.records).map(|layout| layout.size);
            conditions.extend(size.map(|size| format!("sizeof((({key} *) 0)->{name}) == {size}")));
            // A struct without a name can be reached only from here.
            let inner = if let Kind::Record(inner) = &field.ty.kind { block.records.get(inner) } else { None };
            for member in inner.filter(|inner| inner.name.is_none()).iter().flat_map(|inner| &inner.fields) {
                if member.bits.is_none() && !member.name.starts_with("__") {
                    undefine(&mut source, &member.name);
                    conditions.push(format!(
                        "__builtin_offsetof({key}, {name}.{}) == {}",
                        member.name,
                        field.offset + member.offset
                    ));
                }
            }
        }
        _ = writeln!(
            source,
            "_Static_assert({}, {});",
            conditions.join(" && "),
            quote(format!("{MARKER}{key}.").as_bytes())
        );
    }
    source
}

fn undefine(source: &mut String, name: &str) {
    if name != "defined" {
        _ = writeln!(source, "#undef {name}");
    }
}

/// The type whose assertion has failed, going by the C compiler's complaint.
pub fn disputed(complaint: &str) -> Option<&str> {
    complaint.split_once(MARKER)?.1.split('.').next()
}
