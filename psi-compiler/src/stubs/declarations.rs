//! The PHP source for a block.

use std::collections::BTreeMap;

use super::outputs::hint;
use super::tags;
use crate::ir::{
    Block, Class, Constant, Exception, Function, Hint, Literal, Parameter, Passing, Property, Purpose, Signature,
};
use crate::syntax::Name;

/// What PHP's parser refuses as the name of a function or a constant. An extension may still register these.
const KEYWORDS: &str = "abstract and array as break callable case catch class clone const continue declare default die \
    do echo else elseif empty enddeclare endfor endforeach endif endswitch endwhile eval exit extends final finally fn \
    for foreach function global goto if implements include include_once instanceof insteadof interface isset list \
    match namespace new or print private protected public readonly require require_once return static switch throw \
    trait try unset use var while xor yield";

/// Braced namespaces, so that the texts of several blocks can be joined into one file.
pub fn render(block: &Block) -> String {
    let constants = block.constants.iter().map(|item| (&item.name, constant(item)));
    let exceptions = block.exceptions.iter().map(|item| (&item.name, exception(item)));
    let classes = block.classes.iter().map(|item| (&item.name, class(item, block)));
    let functions =
        block.functions.iter().map(|item| (&item.signature.name, function(&item.signature, &tags::of(item, block))));
    in_namespaces(constants.chain(exceptions).chain(classes).chain(functions))
}

/// One that has no body to infer its tags from.
pub fn render_function(signature: &Signature, tags: &[String]) -> String {
    in_namespaces([(&signature.name, function(signature, tags))])
}

fn in_namespaces<'a>(declarations: impl IntoIterator<Item = (&'a Name, String)>) -> String {
    let mut namespaces: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    for (name, declaration) in declarations {
        namespaces.entry(split(&name.text).0).or_default().push(declaration);
    }
    let namespace = |(name, declarations): (&str, Vec<String>)| {
        format!("{} {{\n{}}}\n", format!("namespace {name}").trim_end(), indented(&declarations))
    };
    namespaces.into_iter().map(namespace).collect::<Vec<_>>().join("\n")
}

fn constant(Constant { docs, name, value, .. }: &Constant) -> String {
    let short = split(&name.text).1;
    let declaration = match is_reserved(short, "true false null") {
        true => format!("\\define({}, {value});", Literal::String(name.text.clone().into())),
        false => format!("const {short} = {value};"),
    };
    doc_comment(docs, &[]) + &declaration
}

fn exception(Exception { docs, name, parent, properties }: &Exception) -> String {
    let property = |Property { docs, name, ty }: &Property| {
        format!("{}public readonly {} ${name};", doc_comment(docs, &[]), hint(ty))
    };
    let members = match &properties.iter().map(property).collect::<Vec<_>>()[..] {
        [] => " {}".into(),
        properties => format!("\n{{\n{}}}", indented(properties)),
    };
    format!("{}class {} extends \\{parent}{members}", doc_comment(docs, &[]), split(&name.text).1)
}

fn class(Class { docs, name, constructor, methods, .. }: &Class, block: &Block) -> String {
    let method = |method: &Function| {
        declaration(
            if method.signature.has_this { "public " } else { "public static " },
            &method.signature,
            &tags::of(method, block),
        )
    };
    let constructor = constructor.is_none().then(|| "private function __construct() {}".to_owned());
    let members: Vec<_> = constructor.into_iter().chain(methods.iter().map(method)).collect();
    format!("{}final class {}\n{{\n{}}}", doc_comment(docs, &[]), split(&name.text).1, indented(&members))
}

fn function(signature: &Signature, tags: &[String]) -> String {
    match split(&signature.name.text).1 {
        name if is_reserved(name, "assert") => format!("// PHP source cannot declare the function {name}()."),
        _ => declaration("", signature, tags),
    }
}

fn declaration(modifiers: &str, signature: &Signature, tags: &[String]) -> String {
    let parameters = if signature.purpose == Purpose::Cloner { &[] } else { &signature.parameters[..] };
    format!(
        "{}{modifiers}function {}{}({}){} {{}}",
        doc_comment(&signature.docs, tags),
        if signature.by_reference { "&" } else { "" },
        split(&signature.name.text).1,
        parameters.iter().map(parameter).collect::<Vec<_>>().join(", "),
        if signature.purpose == Purpose::Constructor {
            String::new()
        } else {
            format!(": {}", hint(&signature.result))
        },
    )
}

fn parameter(Parameter { name, ty, passing, default }: &Parameter) -> String {
    let prefix = match passing {
        Passing::Value => format!("{} ", hint(ty)),
        Passing::Variadic => format!("{} ...", hint(ty)),
        Passing::InOut => format!("{} &", hint(&Hint { nullable: true, ..ty.clone() })),
        Passing::Out => "&".into(),
    };
    let default = default.as_ref().map(|value| format!(" = {value}")).unwrap_or_default();
    format!("{prefix}${}{default}", name.text)
}

fn doc_comment(docs: &str, tags: &[String]) -> String {
    // `*/` would end the comment, and a NUL the text that is embedded in the library.
    let docs = docs.replace(|c: char| c.is_control() && c != '\n', " ").replace("*/", "*\\/");
    let mut lines: Vec<&str> = docs.trim().lines().collect();
    lines.extend((!lines.is_empty() && !tags.is_empty()).then_some(""));
    lines.extend(tags.iter().map(String::as_str));
    match &lines[..] {
        [] => String::new(),
        [line] => format!("/** {line} */\n"),
        _ => {
            let starred = lines.iter().map(|line| format!(" * {line}").trim_end().to_owned() + "\n");
            format!("/**\n{} */\n", starred.collect::<String>())
        }
    }
}

/// One-liners stand together, and anything longer stands apart.
fn indented(declarations: &[String]) -> String {
    let mut text = String::new();
    for (index, declaration) in declarations.iter().enumerate() {
        if index > 0 && (declaration.contains('\n') || declarations[index - 1].contains('\n')) {
            text.push('\n');
        }
        text.extend(declaration.lines().map(|line| format!("    {line}").trim_end().to_owned() + "\n"));
    }
    text
}

/// The namespace, and the name within it.
fn split(name: &str) -> (&str, &str) {
    name.rsplit_once('\\').unwrap_or(("", name))
}

fn is_reserved(name: &str, further_words: &str) -> bool {
    KEYWORDS.split(' ').chain(further_words.split(' ')).any(|word| word.eq_ignore_ascii_case(name))
}
