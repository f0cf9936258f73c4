//! Each compile error and warning, with what the user reads. No rustc is involved, so all of them take seconds.
//!
//! In a `.cases` file, `name! { … }` stands for a `psi!` block with one mistake, and `mod name { … }` holds a function
//! with `#[psi_impl]`. `INSTA_UPDATE=always` rewrites the snapshots. Cases declare their C inline, so that no snapshot
//! depends on the system's headers.

use std::fmt::Write;
use std::path::Path;

use proc_macro2::{LineColumn, TokenStream, TokenTree};
use psi_compiler::Environment;
use quote::ToTokens;
use syn::spanned::Spanned;

macro_rules! topics {
    ($($topic:ident)*) => {$(
        #[test]
        fn $topic() {
            insta::assert_snapshot!(report(include_str!(concat!(stringify!($topic), ".cases"))));
        }
    )*};
}

topics!(c callbacks classes habits handles items lex limits load memory objects ordered pairing parse psi_impl results rules signature values);

fn report(cases: &str) -> String {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/mistakes");
    let environment = Environment::without_linker(folder, &psi_clang::read_in_this_process);
    let mut report = String::new();
    for item in syn::parse_file(cases).unwrap().items {
        let (name, expansion) = match item {
            syn::Item::Macro(case) => {
                (case.mac.path.to_token_stream().to_string(), psi_compiler::expand_psi(case.mac.tokens, &environment))
            }
            syn::Item::Mod(case) => (case.ident.to_string(), expand_attribute(case, &environment)),
            _ => panic!("line {} is no case", item.span().start().line),
        };
        let messages: String =
            syn::parse2::<syn::File>(expansion).unwrap().items.iter().flat_map(|item| message(item, cases)).collect();
        assert!(!messages.is_empty(), "{name} compiles without a word");
        writeln!(report, "== {name}\n{messages}").unwrap();
    }
    report
}

fn expand_attribute(case: syn::ItemMod, environment: &Environment) -> TokenStream {
    let item = case.content.unwrap().1.pop().unwrap();
    let (attribute, function) = match item {
        syn::Item::Fn(mut function) => (function.attrs.remove(0), function),
        other => panic!("line {} has no function", other.span().start().line),
    };
    let signature = attribute.meta.require_list().map(|list| list.tokens.clone()).unwrap_or_default();
    psi_compiler::expand_psi_impl(signature, function.into_token_stream(), environment)
}

/// What rustc would make of an item, if it is a `compile_error!` or the use of something deprecated.
fn message(item: &syn::Item, cases: &str) -> Option<String> {
    let (level, text, start, end) = match item {
        syn::Item::Macro(error) => {
            let text: syn::LitStr = error.mac.parse_body().ok()?;
            ("error", text, error.mac.path.span().start(), error.mac.delimiter.span().close().end())
        }
        syn::Item::Const(warning) => {
            let syn::Expr::Block(block) = &*warning.expr else { return None };
            let [syn::Stmt::Item(syn::Item::Macro(used)), usage] = &block.block.stmts[..] else { return None };
            let note = used.attrs.first()?.parse_args::<syn::MetaNameValue>().ok()?.value;
            let name: TokenTree = usage.to_token_stream().into_iter().next()?;
            ("warning", syn::parse2(note.into_token_stream()).ok()?, name.span().start(), name.span().end())
        }
        _ => return None,
    };
    Some(format!("{level}: {}\n{}", text.value(), underlined(cases, start, end)))
}

fn underlined(cases: &str, start: LineColumn, end: LineColumn) -> String {
    let line = cases.lines().nth(start.line - 1).unwrap();
    let end = if end.line == start.line { end.column } else { line.chars().count() };
    format!("|{line}\n|{}{}\n", " ".repeat(start.column), "^".repeat(end - start.column))
}
