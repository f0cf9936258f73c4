//! What a function's parameters say of themselves.

use psi_clang::{Function, Parameter, Type};

use super::context::Context;
use super::sheet::Sheet;
use super::structs::{self, outgrows_php};
use super::words::{
    BITS, BORROWING, COUNT, FORMAT, KEEPING, LABEL, MANY, MEASURE, MEASURING, ONE, OPENING, PATH, SELECTOR, SIZED,
    STRIDE, is_releasing, speaks_of_arrays,
};

const SELECTS: &str = "Does C check the index or the operation? If not, say with `require` which values are valid.";
const FIELDS: &str = "These take or give a struct with pointers, a count or a union. Give it a `type` if an array would lose some of it.";
const COUNTS: &str =
    "Is one of the numbers the length of a string, or does more than one count? Say so with `length` or `require`.";
const SECRETS: &str = "Must these bytes have a certain size? Say so with `require`.";
const OWN_STRINGS: &str = "Will any string do for these, or only one that the library made?";
const FORMATS: &str = "Do these take a printf format? A script must not choose one, so it must be `fixed`.";
const KEEPS: &str = "Does C go on using the bytes after the call? If it copies them, no fact is needed.";

pub fn note<'a>(context: &Context<'_>, sheet: &mut Sheet<'a>, name: &'a str, function: &Function) {
    let mut notes = Notes { context, sheet, name, function, parameters: &function.signature.parameters };
    for (index, parameter) in notes.parameters.iter().enumerate() {
        let ty = &parameter.ty;
        match ty.pointee() {
            _ if context.handles.of(ty).is_some() => {}
            None if ty.is_number() => notes.number(index),
            None if ty.is_record() => note_struct(context, notes.sheet, name, ty),
            Some(pointee) if is_bytes(ty) && pointee.is_const => notes.input_bytes(index),
            Some(pointee) if pointee.is_number() && !pointee.is_byte() && notes.is_one_output(parameter) => {
                notes.sheet.state(name, format!("out {};", parameter.selector(index)))
            }
            _ => {}
        }
    }
}

pub fn note_struct<'a>(context: &Context<'_>, sheet: &mut Sheet<'a>, name: &'a str, ty: &Type) {
    match structs::is_plain(context.facts, ty) {
        true => sheet.types.extend(structs::conversion(context.facts, ty)),
        false => sheet.doubt(name, FIELDS, None),
    }
}

pub fn is_bytes(ty: &Type) -> bool {
    ty.pointee().is_some_and(|pointee| pointee.is_byte() || pointee.is_void())
}

/// The selector of the `void *` that follows a callback.
pub fn user_data(function: &Function) -> Option<String> {
    let mut later = function.signature.parameters.iter().enumerate().skip_while(|(_, own)| own.ty.callback().is_none());
    later.find(|(_, own)| own.ty.spelling == "void *").map(|(index, own)| own.selector(index))
}

/// Whether anything suggests that a pointer leads to more than one number.
pub fn may_be_several(name: &str, function: &Function, parameter: &Parameter) -> bool {
    let own = parameter.plain_name().unwrap_or_default();
    let measures = |other: &Parameter| {
        may_count(other) || (other.ty.is_integral() && is_stride(other.plain_name().unwrap_or_default()))
    };
    parameter.array.is_some()
        || parameter.ty.pointee().is_some_and(|pointee| pointee.is_const || pointee.spelling.contains("char"))
        || MANY.is_in(own)
        || is_releasing(name)
        || speaks_of_arrays(function)
        || function.signature.parameters.iter().any(measures)
}

/// As BLAS has them: `lda` and `incx`.
fn is_stride(name: &str) -> bool {
    let name = name.to_lowercase();
    STRIDE.is_in(&name) || (name.len() <= 4 && (name.starts_with("ld") || name.starts_with("inc")))
}

struct Notes<'n, 'a> {
    context: &'n Context<'n>,
    sheet: &'n mut Sheet<'a>,
    name: &'a str,
    function: &'n Function,
    parameters: &'n [Parameter],
}

impl Notes<'_, '_> {
    fn number(&mut self, index: usize) {
        let (parameter, ty) = (&self.parameters[index], &self.parameters[index].ty);
        let name = parameter.plain_name().unwrap_or_default();
        if SELECTOR.is_in(name) {
            self.sheet.doubt(self.name, SELECTS, None);
        }
        let is_signed = ty.integer().is_some_and(|integer| integer.signed);
        if parameter.is_length() && !COUNT.is_in(name) && is_signed && !self.is_paired(index) {
            self.sheet.state(self.name, format!("require {name} >= 0;"));
        }
        if outgrows_php(ty) && (BITS.is_in(name) || BITS.is_in(&ty.spelling)) {
            self.sheet.state(self.name, format!("bits {};", parameter.selector(index)));
        }
    }

    /// Only a name can say that C writes one number there, and reads none.
    fn is_one_output(&self, parameter: &Parameter) -> bool {
        let has_buffer = self.parameters.iter().any(|other| self.is_buffer(other) && !other.ty.is_c_string());
        let name = parameter.plain_name().unwrap_or_default();
        (ONE.ends(name) || (MEASURE.ends(name) && MEASURING.is_in(self.name)))
            && !may_be_several(self.name, self.function, parameter)
            && !KEEPING.is_in(self.name)
            && !has_buffer
            && !(self.function.signature.result.is_pointer() && COUNT.is_in(name))
    }

    fn input_bytes(&mut self, index: usize) {
        let (parameter, after) = (&self.parameters[index], &self.parameters[index + 1..]);
        let (name, own) = (parameter.plain_name().unwrap_or_default(), parameter.selector(index));
        let is_text = parameter.ty.pointee().is_some_and(Type::is_char) && parameter.array.flatten().is_none();
        let is_first_text = self.parameters[..index].iter().all(|other| !other.ty.is_c_string());
        let is_opened = (name.is_empty() || (name == "name" && PATH.is_in(self.name)))
            && is_first_text
            && OPENING.is_hidden_in(self.name);
        let is_path = is_text && (PATH.is_in(name) || is_opened) && !self.is_paired(index + 1);
        if is_path {
            self.sheet.state(self.name, format!("path {own};"));
        }

        let has_length = self.is_paired(index + 1);
        if has_length {
            let lent = if is_text { String::new() } else { format!("lent {own}; ") };
            self.sheet.state(self.name, format!("{lent}length {};", after[0].selector(index + 1)));
            if self.parameters[..index].last().is_some_and(|own| self.is_buffer(own))
                || after.get(1).is_some_and(may_count)
            {
                self.sheet.doubt(self.name, COUNTS, None);
            } else if SIZED.is_in(name) || parameter.array.flatten().is_some() {
                self.sheet.doubt(self.name, SECRETS, None);
            }
        } else if parameter.ty.is_c_string() && (!is_text || self.has_loose_count()) {
            self.sheet.doubt(self.name, COUNTS, None);
        }

        let is_returned =
            |alias| self.context.functions.iter().any(|(_, own)| own.signature.result.aliases.contains(alias));
        let has_handle =
            |ty: &Type| self.context.handles.of(ty.pointee().filter(|to| to.is_pointer()).unwrap_or(ty)).is_some();
        let can_keep = self.parameters.iter().any(|other| has_handle(&other.ty));
        let is_made_into_handle =
            has_handle(&self.function.signature.result) && !is_path && !self.name.to_lowercase().contains("open");
        if is_text && parameter.ty.aliases.iter().any(is_returned) {
            self.sheet.doubt(self.name, OWN_STRINGS, None);
        } else if FORMAT.is_in(name) {
            self.sheet.doubt(self.name, FORMATS, None);
        } else if has_length && (can_keep || has_handle(&self.function.signature.result)) && BORROWING.is_in(self.name)
        {
            self.sheet.doubt(self.name, KEEPS, Some(&format!("kept {own};")));
        } else if is_releasing(self.name) || KEEPING.is_in(self.name) || is_made_into_handle {
            self.sheet.doubt(self.name, KEEPS, None);
        }
    }

    fn is_buffer(&self, parameter: &Parameter) -> bool {
        is_bytes(&parameter.ty) && self.context.handles.of(&parameter.ty).is_none()
    }

    /// Whether there is a number here that is plainly the length of the buffer before it. A size after a name may be
    /// that of the thing named, as in `truncate(path, length)`.
    fn is_paired(&self, index: usize) -> bool {
        let Some([buffer, length]) = self.parameters.get(index.wrapping_sub(1)..=index) else { return false };
        let name = buffer.plain_name().unwrap_or_default();
        let names_something = buffer.ty.is_c_string() && (PATH.is_in(name) || LABEL.is_in(name));
        let is_namesake = !name.is_empty() && length.plain_name().is_some_and(|own| own.starts_with(name));
        let is_bare_size = length.name.is_none() && length.ty.spelling == "size_t";
        self.is_buffer(buffer) && (length.is_length() || is_bare_size) && (is_namesake || !names_something)
    }

    fn has_loose_count(&self) -> bool {
        let is_loose = |parameter: &Parameter| {
            may_count(parameter) || (parameter.name.is_none() && parameter.ty.integer().is_some())
        };
        self.parameters.iter().enumerate().any(|(index, parameter)| is_loose(parameter) && !self.is_paired(index))
    }
}

fn may_count(parameter: &Parameter) -> bool {
    let is_size = parameter.ty.spelling.contains("size_t") || COUNT.is_in(parameter.plain_name().unwrap_or_default());
    parameter.is_length() || (is_size && parameter.ty.integer().is_some())
}
