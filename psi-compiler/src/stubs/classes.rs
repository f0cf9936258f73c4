//! The PHP source for classes, exceptions and enums.

use super::functions::method;
use super::outputs::hint;
use super::tags;
use super::text::{doc_comment, indented, split};
use crate::ir::{Block, Class, Enum, Exception, HookedProperty, Literal, Property, Purpose};
use crate::syntax::Name;
use crate::syntax::reserved::is_keyword;

/// `head` gets the name. One that PHP's parser refuses is an alias of another.
fn declaration(comment: String, name: &Name, head: impl FnOnce(&str) -> String, members: &[String]) -> String {
    let body = if members.is_empty() { " {}".into() } else { format!("\n{{\n{}}}", indented(members)) };
    let short = split(&name.text).1;
    if !is_keyword(short) {
        return format!("{comment}{}{body}", head(short));
    }
    let [original, alias] = [format!("{}_", name.text), name.text.clone()].map(|name| Literal::String(name.into()));
    format!("{comment}{}{body}\n\\class_alias({original}, {alias});", head(&format!("{short}_")))
}

fn property(Property { docs, name, ty }: &Property, is_readonly: bool, tags: &[String]) -> String {
    format!("{}public {}{} ${name};", doc_comment(docs, tags), if is_readonly { "readonly " } else { "" }, hint(ty))
}

pub fn exception(Exception { docs, name, parent, properties }: &Exception) -> String {
    let members: Vec<_> = properties.iter().map(|own| property(own, true, &[])).collect();
    declaration(doc_comment(docs, &[]), name, |name| format!("class {name} extends \\{parent}"), &members)
}

pub fn enumeration(own: &Enum) -> String {
    let members = own.members_and_cases().map(|(member, original)| {
        let text = match original {
            Some(original) => format!("public const {} = self::{};", member.name, original.name),
            None => format!("case {} = {};", member.name, Literal::Int(member.value)),
        };
        doc_comment(&member.docs, &[]) + &text
    });
    declaration(
        doc_comment(&own.docs, &[]),
        &own.name,
        |name| format!("enum {name}: int"),
        &members.collect::<Vec<_>>(),
    )
}

pub fn class(class: &Class, block: &Block) -> String {
    let constants = class
        .constants
        .iter()
        .map(|own| format!("{}public const {} = {};", doc_comment(&own.docs, &[]), own.name.text, own.value));
    let properties = class.properties.iter().map(|HookedProperty { property: own, get, set, .. }| {
        property(own, set.is_none(), &Vec::from_iter(get.as_ref().and_then(|get| tags::of_property(get, block))))
    });
    let has_constructor = class.signatures().any(|own| own.purpose == Purpose::Constructor);
    let no_constructor =
        (!has_constructor && class.parent.is_none()).then(|| "private function __construct() {}".to_owned());
    let built_in = class.vector_methods.iter().map(|own| method(own, &tags::of_vector_method(own, class)));
    let methods = class.methods.iter().map(|own| method(&own.signature, &tags::of(own, block)));
    let members: Vec<_> = constants.chain(properties).chain(no_constructor).chain(built_in).chain(methods).collect();

    let parent = class.parent.as_ref().map(|parent| format!(" extends \\{}", parent.name)).unwrap_or_default();
    let interfaces: Vec<_> = class.interfaces.iter().map(|name| format!("\\{name}")).collect();
    let interfaces =
        if interfaces.is_empty() { String::new() } else { format!(" implements {}", interfaces.join(", ")) };
    let comment = doc_comment(&class.docs, &tags::of_class(class, block));
    declaration(comment, &class.name, |name| format!("final class {name}{parent}{interfaces}"), &members)
}
