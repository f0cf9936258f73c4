//! What ordered bodies say in the stubs, and what they may do although it is near to a mistake.

mod support;

use proc_macro2::{TokenStream, TokenTree};
use psi_compiler::Environment;

/// The text that `cargo psi stubs` would find in the library.
fn embedded_stubs(tokens: TokenStream) -> Option<String> {
    tokens.into_iter().find_map(|token| match token {
        TokenTree::Group(group) => embedded_stubs(group.stream()),
        TokenTree::Literal(literal) => {
            let syn::Lit::ByteStr(bytes) = syn::Lit::new(literal) else { return None };
            let text = String::from_utf8(bytes.value()).ok()?;
            Some(text.strip_prefix("\0psi-stub\0")?.trim_end_matches('\0').to_owned())
        }
        TokenTree::Ident(_) | TokenTree::Punct(_) => None,
    })
}

#[test]
fn stubs_are_inferred() {
    let binding = r#"
        const char *name_of(int number);

        exception Late {
            /// Since it was due.
            int $days;
            ?string $excuse;
        }
        private function check(int days): void do { if (days > 0) throw Late("late", days: days); }

        function shape(int $n): array do { return ["number" => $n, "half" => $n / 2.0, "name" => name_of(1)]; }
        function appended(int $count): array do {
            $all = [];
            for (int i = 0; i < $count; i++) $all[] = ["index" => i];
            return $all;
        }
        function keyed(): array do {
            $all = [];
            for (int i = 0; i < 3; i++) $all[format("n{}", i)] = 0.5;
            return $all;
        }
        function numbers(): Iterator do { yield 1; yield 2; }
        function pairs(): Iterator do { yield "half" => 0.5; yield "none" => NULL; }
        function thrown(bool $fails): void do { if ($fails) throw RuntimeException("failed"); }
        function thrown_by_private(): void do { check(1); }
    "#;
    let environment = Environment::without_linker("", &psi_clang::read_in_this_process);
    let output = psi_compiler::expand_psi(binding.parse().unwrap(), &environment);
    assert!(!output.to_string().contains("compile_error"), "{output}");
    insta::assert_snapshot!(embedded_stubs(output).unwrap());
}

#[test]
fn near_mistakes_compile() {
    let binding = r#"
        int tick(void);
        #define TICK tick()
        void halt(void) __attribute__((noreturn));
        _Noreturn void stop(void);
        void each(int (*visit)(int));

        typedef struct jar jar;
        void jar_free(jar *);
        class Jar for jar * { free jar_free; }

        function takes(array $jars): void do { foreach ($jars as $jar) jar_free(take($jar)); }
        function halts(int $n): int do { if ($n) return 1; halt(); }
        function stops(): int do { each(callback(n) do { stop(); }); stop(); }
        function cleans(int $n): void do { defer if ($n) tick(); if ($n) { defer tick(); tick(); } }
        function acts(int $n): void do { TICK; (void) $n; $n && tick(); return tick(); }
        function whole(float $x): int do { int n = 1e3; n += (int) $x; n = (int) 2.7; return n; }
        function address(string $s): int do { return (long) (const char *) $s; }
        function counts(): Iterator do { int from = 1; yield from; }
    "#;
    assert_eq!(support::check(binding), Vec::<String>::new());
}

#[test]
fn a_noreturn_parameter_says_nothing_of_its_function() {
    let binding = "
        void on_failure(void (*handler)(void) __attribute__((noreturn)));
        function f(): int do { on_failure(NULL); }
    ";
    assert!(support::check(binding).concat().contains("without a `return`"));
}

#[test]
fn the_returns_of_a_from_do_not_multiply_its_text() {
    let guards = "if ($x > 1) { if ($x > 2) return 0; }".repeat(24);
    let binding = format!(
        "typedef long T; void g(T); type T as int {{ from $x do {{ {guards} return 1; }} }}
        function f(int $a): void do {{ g($a); }}"
    );
    assert_eq!(support::check(binding), Vec::<String>::new());
}

#[test]
fn stubs_declare_an_exception_after_its_ancestors() {
    let binding = "exception Low extends Middle; exception Middle extends High; exception High;";
    let environment = Environment::without_linker("", &psi_clang::read_in_this_process);
    let stubs = embedded_stubs(psi_compiler::expand_psi(binding.parse().unwrap(), &environment)).unwrap();
    let positions = ["class High", "class Middle", "class Low"].map(|name| stubs.find(name).unwrap());
    assert!(positions.is_sorted(), "{stubs}");
}

#[test]
fn a_byte_of_a_string_has_the_sign_of_the_targets_char() {
    for (flag, wanted, other) in [("-funsigned-char", "u8", "i8"), ("-fsigned-char", "i8", "u8")] {
        let ask = |request: &psi_clang::Request| {
            let mut request = request.clone();
            request.arguments.push(flag.into());
            psi_clang::read_in_this_process(&request)
        };
        let binding = "function f(string $text): int do { return (int) $text[0]; }".parse().unwrap();
        let output = psi_compiler::expand_psi(binding, &Environment::without_linker("", &ask)).to_string();
        let has = |ty: &str| output.contains(&format!("< {ty} >"));
        assert!(has(wanted) && !has(other), "{output}");
    }
}

#[test]
fn each_spelling_of_a_built_in_is_one() {
    let binding =
        "function upper(array $list): int => COUNT($list); function full(array $list): int => psi\\count($list);";
    assert_eq!(support::check(binding), Vec::<String>::new());
}
