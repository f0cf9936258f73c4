//! Where the linker's complaints land.

use psi_compiler::Environment;

#[test]
fn a_missing_symbol_is_blamed_on_the_shim_that_needs_it() {
    let binding = "
        int absent(void);
        static inline int sound(void) { return 1; }
        __attribute__((noinline)) static int helper(void) { return absent() + 1; }
        static inline int unsound(void) { return helper() + 1; }
        function first(): int => sound();
        function second(): int => unsound();
    ";
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("input.psi"), binding).unwrap();
    let unlinked = Environment::without_linker(folder.path(), &psi_clang::read_in_this_process);
    let environment = Environment { scratch: Some(folder.path().into()), ..unlinked };
    let output = psi_compiler::expand_psi(quote::quote!(include "input.psi";), &environment).to_string();
    assert!(output.contains("no linked library has the symbol `absent`"), "{output}");
    assert!(output.contains("function second()") && !output.contains("function first()"), "{output}");
}
