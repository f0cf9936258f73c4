//! What a function's result says of itself.

use psi_clang::{Function, Parameter, Type};

use super::context::Context;
use super::parameters::{is_bytes, note_struct};
use super::sheet::Sheet;
use super::structs::outgrows_php;
use super::words::{CREATING, PREPARING, says_caller_frees};

const UNREADY: &str =
    "Is what these make ready for use? If a script must first call an `init` or a `reset`, it can forget.";
const COUNTED: &str = "Does C say through a pointer how long the result is?";
const UNENDED: &str = "Do the bytes that these return end in a NUL? If not, they need a `length`, or a written impl.";

pub fn note<'a>(context: &Context<'_>, sheet: &mut Sheet<'a>, name: &'a str, function: &Function) {
    let (ty, parameters) = (&function.signature.result, &function.signature.parameters);
    if let Some(handle) = context.handles.of(ty) {
        // With a handle among the arguments, it may as well be a view. The compiler finds that gap.
        if parameters.iter().all(|parameter| context.handles.of(&parameter.ty).is_none()) {
            sheet.state(name, "owned result; nullable result;");
        }
        if handle.needs_preparing && parameters.is_empty() && !PREPARING.is_in(name) {
            sheet.doubt(name, UNREADY, None);
        }
        return;
    }
    let tells_length = |(_, parameter): &(usize, &Parameter)| {
        parameter.points_to_count() && parameter.ty.pointee().is_some_and(|count| !count.is_const)
    };
    // Hashes and error codes use the top bit; a size that is simply asked for does not.
    let is_fixed_size = ty.spelling == "size_t" && parameters.is_empty() && !name.ends_with("max");
    let is_text = ty.pointee().is_some_and(Type::is_char);
    match parameters.iter().enumerate().find(tells_length).filter(|_| ty.is_pointer()) {
        Some((index, length)) => {
            sheet.doubt(name, COUNTED, Some(&format!("length {} for result;", length.selector(index))))
        }
        None if outgrows_php(ty) && !is_fixed_size => sheet.state(name, "bits result;"),
        None if ty.is_record() => note_struct(context, sheet, name, ty),
        None if is_bytes(ty) && !is_text && !ty.pointee().is_some_and(Type::is_void) => {
            sheet.doubt(name, UNENDED, None)
        }
        None if is_text
            && ty.pointee().is_some_and(|text| text.is_const)
            && !CREATING.is_in(name)
            && !says_caller_frees(function) =>
        {
            sheet.state(name, "lent result; nullable result;")
        }
        None => {}
    }
}
