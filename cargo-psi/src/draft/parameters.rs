//! What a function's parameters become in PHP.

use psi_clang::{Kind, Parameter, Type};

use super::binding::Binding;
use super::context::Context;
use super::structs::{self, outgrows_php};
use super::words::{BITS, COUNT, FORMAT, KEEPING, LABEL, MANY, PATH, RELEASING, SELECTOR, SIZED};

pub fn draft(context: &Context<'_>, binding: &mut Binding<'_>) {
    let parameters = &binding.function.signature.parameters[..];
    let mut drafter = Drafter { context, parameters, names: names(parameters), next: 0, binding };
    while let Some(parameter) = parameters.get(drafter.next) {
        let name = drafter.names[drafter.next].clone();
        drafter.next += 1;
        drafter.parameter(parameter, &name);
    }
}

pub fn php_number(ty: &Type) -> &'static str {
    match ty.kind {
        Kind::Bool => "bool",
        Kind::Integer(_) => "int",
        _ => "float",
    }
}

pub fn is_bytes(ty: &Type) -> bool {
    ty.pointee().is_some_and(|pointee| pointee.is_byte() || pointee.is_void())
}

struct Drafter<'a, 'c> {
    context: &'a Context<'a>,
    binding: &'a mut Binding<'c>,
    parameters: &'c [Parameter],
    names: Vec<String>,
    /// The index of the parameter after the one in hand.
    next: usize,
}

impl Drafter<'_, '_> {
    fn parameter(&mut self, parameter: &Parameter, name: &str) {
        let ty = &parameter.ty;
        if let Some(handle) = self.context.handles.of(ty) {
            return self.handle(&handle.class, name);
        }
        match ty.pointee() {
            None if ty.is_number() => self.number(parameter, name),
            None if ty.is_record() => self.structure(ty, name),
            Some(pointee) if is_bytes(ty) && pointee.is_const => self.input_bytes(parameter, name),
            Some(_) if is_bytes(ty) => self.output_bytes(parameter, name),
            Some(pointee) if pointee.is_number() => self.numbers(parameter, pointee, name),
            Some(pointee) if pointee.is_pointer() => self.output_pointer(pointee, name),
            Some(pointee) if pointee.is_record() && !pointee.spelling.contains("va_list") => {
                self.binding.ask(format!("Does C read the struct `{name}`, fill it (`&${name}`), or keep it?"));
                self.pass("array ", name, format!("${name}"));
            }
            _ if ty.callback().is_some() => {
                self.binding.ask(format!("Is `{name}` called only during this call? If C stores it, use `keep`."));
                self.pass("callable ", name, format!("${name}"));
            }
            _ => {
                self.binding.ask(format!("PHP has nothing like the `{ty}` of `{name}`. What should C get?"));
                self.binding.c_arguments.push("VALUE".into());
            }
        }
    }

    fn pass(&mut self, php_type: &str, name: &str, argument: String) {
        self.binding.php_parameters.push(format!("{php_type}${name}"));
        self.binding.c_arguments.push(argument);
    }

    fn number(&mut self, parameter: &Parameter, name: &str) {
        let ty = &parameter.ty;
        if SELECTOR.is_in(name) {
            self.binding.ask(format!("Does C check `{name}`? If not, state the valid values with `pre_assert`."));
        }
        if parameter.is_length() && !COUNT.is_in(name) && ty.integer().is_some_and(|integer| integer.signed) {
            self.binding.before_call.push(format!("pre_assert ${name} >= 0"));
        }
        let is_bits = outgrows_php(ty) && (BITS.is_in(name) || BITS.is_in(&ty.spelling));
        let cast = if is_bits { "(uint64_t) " } else { "" };
        self.pass(&format!("{} ", php_number(ty)), name, format!("{cast}${name}"));
    }

    fn structure(&mut self, ty: &Type, name: &str) {
        if !structs::is_plain(self.context.facts, ty) {
            self.binding.ask(format!("Which fields of `{name}` may a script set?"));
        }
        self.pass("array ", name, structs::from_php(self.context.facts, ty, &format!("${name}")));
    }

    fn handle(&mut self, class: &str, name: &str) {
        let is_released = RELEASING.is_hidden_in(self.binding.name);
        if is_released {
            self.binding.ask(format!("Does it free `{name}`, even when it fails? If it does not, drop the `take`."));
        }
        self.pass(&format!("{class} "), name, if is_released { format!("take(${name})") } else { format!("${name}") });
    }

    fn input_bytes(&mut self, parameter: &Parameter, name: &str) {
        let is_text = parameter.ty.pointee().is_some_and(Type::is_char) && parameter.array.flatten().is_none();
        let names_something = is_text && (PATH.is_in(name) || LABEL.is_in(name));
        let is_opened = parameter.name.is_none() && self.next == 1 && self.binding.name.contains("open");
        let is_path = is_text && (PATH.is_in(name) || is_opened);
        self.pass("string ", name, if is_path { format!("pathval(${name})") } else { format!("${name}") });

        let (before, after) = (&self.parameters[..self.next - 1], &self.parameters[self.next..]);
        if after.first().is_some_and(|next| is_length_of(next, name, names_something)) {
            self.binding.c_arguments.push(format!("strlen(${name})"));
            self.next += 1;
            if before.last().is_some_and(|previous| self.is_buffer(previous)) {
                self.binding.ask(format!("Is the length that of `{name}` alone?"));
            } else if after.get(1).is_some_and(may_count) {
                self.binding.ask(format!("Is `{name}` exactly that long, or does the next number count, too?"));
            } else if SIZED.is_in(name) || parameter.array.flatten().is_some() {
                self.binding.ask(format!("Must `{name}` have a certain size? State it with `pre_assert`."));
            }
        } else if !is_text {
            let size = declared_size(parameter);
            self.binding.ask(format!("How many bytes does C read from `{name}`?"));
            self.binding.before_call.push(format!("pre_assert strlen(${name}) == {size}"));
        } else if self.has_loose_count() {
            self.binding.ask(format!("Is one of the numbers the length of `{name}`? Then pass `strlen(${name})`."));
        }

        let is_returned =
            |alias| self.context.functions.iter().any(|(_, f)| f.signature.result.aliases.contains(alias));
        if is_text && parameter.ty.aliases.iter().any(is_returned) {
            self.binding.ask(format!("Will any string do for `{name}`, or only one that the library made?"));
        } else if FORMAT.is_in(name) {
            self.binding.ask(format!("Is `{name}` a printf format? A script must not choose one."));
        } else if RELEASING.is_in(self.binding.name) || KEEPING.is_in(self.binding.name) {
            self.binding.ask(format!("Is C done with `{name}` when it returns? If not, use `keep(${name}, $owner)`."));
        }
    }

    fn output_bytes(&mut self, parameter: &Parameter, name: &str) {
        let has_length = self.parameters.get(self.next).is_some_and(may_count);
        if !has_length && parameter.ty.pointee().is_some_and(Type::is_void) {
            self.binding.ask(format!("What does `{name}` point to: a buffer, a handle, or a callback's user data?"));
            return self.binding.c_arguments.push("VALUE".into());
        }
        let size = if has_length { format!("${}", self.names[self.next]) } else { declared_size(parameter) };
        self.binding.ask(format!("Does C only write to `{name}`, and how many bytes?"));
        self.binding.before_call.push(format!("let {name} = calloc({size}, 1)"));
        self.binding.after_call.push(format!("set ${name} = to_string({name}, {size})"));
        self.pass("string &", name, name.into());
    }

    fn numbers(&mut self, parameter: &Parameter, pointee: &Type, name: &str) {
        let is_wide_text = pointee.spelling.contains("char");
        if pointee.is_const || parameter.array.is_some() || is_wide_text || MANY.is_in(name) {
            self.binding.ask(format!("How many numbers does `{name}` point to, and does C read or write them?"));
            return self.pass("array ", name, format!("arrval(${name})"));
        }
        if self.has_loose_count() || KEEPING.is_in(self.binding.name) {
            self.binding.ask(format!("Is `{name}` one number, used only during the call?"));
        }
        self.pass(&format!("{} &", php_number(pointee)), name, format!("&${name}"));
    }

    fn output_pointer(&mut self, pointee: &Type, name: &str) {
        let (php_type, conversion) = match self.context.handles.of(pointee) {
            Some(handle) => (format!("?{} &", handle.class), "to_object"),
            None if pointee.is_c_string() => ("?string &".into(), "to_string"),
            None => ("mixed &".into(), "RESULT"),
        };
        self.binding.ask(format!("Does C store one pointer in `{name}`? Who frees it, and what must outlive it?"));
        self.binding.before_call.push(format!("let {name} = &NULL"));
        self.binding.after_call.push(format!("set ${name} = {conversion}(*{name})"));
        self.pass(&php_type, name, name.into());
    }

    fn is_buffer(&self, parameter: &Parameter) -> bool {
        is_bytes(&parameter.ty) && self.context.handles.of(&parameter.ty).is_none()
    }

    /// Whether some integer may be a count, and is not plainly the length of the buffer before it.
    fn has_loose_count(&self) -> bool {
        self.parameters.iter().enumerate().any(|(index, parameter)| {
            let previous = index.checked_sub(1).filter(|&previous| self.is_buffer(&self.parameters[previous]));
            let is_paired = previous.is_some_and(|previous| {
                let name = &self.names[previous];
                is_length_of(parameter, name, PATH.is_in(name) || LABEL.is_in(name))
            });
            !is_paired && (may_count(parameter) || (parameter.name.is_none() && parameter.ty.integer().is_some()))
        })
    }
}

/// A size after a name may be that of the thing named, as in `truncate(path, length)`.
fn is_length_of(parameter: &Parameter, buffer: &str, names_something: bool) -> bool {
    let is_namesake = parameter.plain_name().is_some_and(|name| name.starts_with(buffer));
    let is_bare_size = parameter.name.is_none() && parameter.ty.spelling == "size_t";
    (parameter.is_length() || is_bare_size) && (is_namesake || !names_something)
}

fn may_count(parameter: &Parameter) -> bool {
    let is_size = parameter.ty.spelling.contains("size_t") || COUNT.is_in(parameter.plain_name().unwrap_or_default());
    parameter.is_length() || (is_size && parameter.ty.integer().is_some())
}

fn declared_size(parameter: &Parameter) -> String {
    parameter.array.flatten().map_or("SIZE".into(), |size| size.to_string())
}

/// The header's names where PHP can use them, and `arg1` and so on where not.
fn names(parameters: &[Parameter]) -> Vec<String> {
    let is_usable = |name: &&str| {
        *name != "this"
            && name.starts_with(char::is_alphabetic)
            && name.chars().all(|c| c == '_' || c.is_ascii_alphanumeric())
    };
    let mut names = Vec::new();
    for (parameter, position) in parameters.iter().zip(1..) {
        let mut name = parameter.plain_name().filter(is_usable).map_or_else(|| format!("arg{position}"), String::from);
        while names.contains(&name) {
            name.push('_');
        }
        names.push(name);
    }
    names
}
