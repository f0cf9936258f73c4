//! What a function's result becomes in PHP.

use psi_clang::{Kind, Parameter, Type};

use super::binding::Binding;
use super::context::Context;
use super::handles::Handle;
use super::parameters::{is_bytes, php_number};
use super::structs::{self, outgrows_php};
use super::words::{CREATING, PATH, PREPARING};

pub fn draft(context: &Context<'_>, binding: &mut Binding<'_>) {
    let (name, signature) = (binding.name, &binding.function.signature);
    let ty = &signature.result;
    if let Some(handle) = context.handles.of(ty) {
        return draft_handle(context, binding, handle);
    }
    let php_type = match &ty.kind {
        Kind::Void => "void",
        _ if ty.is_number() => {
            // Hashes and error codes use the top bit; a size that is simply asked for does not.
            let is_fixed_size = ty.spelling == "size_t" && signature.parameters.is_empty() && !name.ends_with("max");
            binding.conversion = (outgrows_php(ty) && !is_fixed_size).then(|| format!("to_int((int64_t) {name})"));
            php_number(ty)
        }
        Kind::Record(_) => {
            if !structs::is_plain(context.facts, ty) {
                binding.ask(format!("Which fields of the `{ty}` matter, and who frees what they point to?"));
            }
            binding.conversion = structs::to_php(context.facts, ty, name);
            "array"
        }
        _ if is_bytes(ty) => {
            draft_string(binding, ty);
            "?string"
        }
        Kind::Pointer(pointee) if pointee.is_record() => {
            binding.ask(format!("Is the `{ty}` data to copy, or a handle that needs a `class`? Who frees it?"));
            binding.conversion = Some(format!("to_array(*{name})"));
            "?array"
        }
        _ => {
            binding.ask(format!("What should the `{ty}` become in PHP, and who frees it?"));
            binding.conversion = Some("RESULT".into());
            "mixed"
        }
    };
    binding.php_result = php_type.into();
}

fn draft_string(binding: &mut Binding<'_>, ty: &Type) {
    let name = binding.name;
    let is_size_out = |parameter: &Parameter| {
        let pointee = parameter.ty.pointee().cloned();
        pointee.is_some_and(|ty| Parameter { ty, ..parameter.clone() }.is_length())
    };
    if !ty.pointee().is_some_and(Type::is_char) || binding.function.signature.parameters.iter().any(is_size_out) {
        binding.ask("How many bytes does the result have?");
        binding.conversion = Some(format!("to_string({name}, SIZE)"));
    }
    if ty.pointee().is_some_and(|pointee| !pointee.is_const) || CREATING.is_in(name) {
        binding.ask("Must the caller free the result, and with which function? If not, drop the `free`.");
        binding.after_call.push(format!("free FREE({name})"));
    }
}

fn draft_handle(context: &Context<'_>, binding: &mut Binding<'_>, handle: &Handle<'_>) {
    let (name, parameters) = (binding.name, &binding.function.signature.parameters);
    binding.php_result = format!("?{}", handle.class);

    let is_buffer =
        |parameter: &Parameter| is_bytes(&parameter.ty) && !PATH.is_in(parameter.plain_name().unwrap_or(""));
    if parameters.iter().any(|parameter| context.handles.of(&parameter.ty).is_some()) {
        binding.ask("Does the caller own the result (`to_object`, with its parents), or borrow it (`to_view`)?");
        binding.conversion = Some(format!("TO_OBJECT_OR_VIEW({name}, OWNER)"));
    } else if parameters.iter().any(is_buffer) && !name.to_lowercase().contains("open") {
        binding.ask("Does the result copy the bytes it is given? A PHP string does not outlive the call.");
    } else if let Some(preparer) = handle.preparers.first()
        && parameters.is_empty()
        && !PREPARING.is_in(name)
    {
        binding.ask(format!("Is the result ready for use? If a script must call `{preparer}` first, it can forget."));
    }
}
