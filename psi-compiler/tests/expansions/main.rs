//! The Rust that a few typical bindings become. `INSTA_UPDATE=always` rewrites the snapshots, whose diff then shows
//! what a change to the compiler does to generated code.

use psi_compiler::Environment;
use syn::visit_mut::VisitMut;

macro_rules! topics {
    ($($topic:ident)*) => {$(
        #[test]
        fn $topic() {
            insta::assert_snapshot!(expansion(include_str!(concat!(stringify!($topic), ".psi"))));
        }
    )*};
}

topics!(callbacks classes handles numbers objects ordered strings structs);

/// Only the impls: the rest holds paths and hashes, which differ between machines.
fn expansion(binding: &str) -> String {
    struct Impls(Vec<syn::Item>);
    impl VisitMut for Impls {
        fn visit_item_impl_mut(&mut self, item: &mut syn::ItemImpl) {
            if item.trait_.as_ref().is_some_and(|(_, name, _)| name.is_ident("Impl")) {
                self.0.push(item.clone().into());
            }
        }
    }

    let environment = Environment::without_linker("", &psi_clang::read_in_this_process);
    let output = psi_compiler::expand_psi(binding.parse().unwrap(), &environment);
    assert!(!output.to_string().contains("compile_error"), "{output}");
    let mut impls = Impls(Vec::new());
    impls.visit_file_mut(&mut syn::parse2(output).unwrap());
    prettyplease::unparse(&syn::File { shebang: None, attrs: Vec::new(), items: impls.0 })
}
