//! Bindings as people save them, in folders as people name them, with text that looks like code.

use std::fs;
use std::sync::LazyLock;

use psi_tests::{Crate, Extension, FLAVOUR, Php, Verdict, assert_contains};

/// It would close a quote or start a command, if a shell or a C string ever got it unescaped.
const FOLDER: &str = "mes données (v2) & 'co' $HOME; #1";

const BINDING: &str = r#"#include <stdlib.h>
#define ENCODING_ANSWER \
    42
# Größe
/// Die Größe, à peu près.
function ENCODING\size(int $number = ENCODING_ANSWER): int => abs($number); // café"#;

/// Each would end a string or a comment, or be expanded, in Rust, C, assembly or PHP.
const TEXT: &str = r##""; */ ?> <?php exit(3); {} {0} %s%n $x {$x} \u{41} ??/ "# ' \ \"##;

type Encode = fn(&str) -> Vec<u8>;

fn encodings() -> [(&'static str, Encode); 8] {
    fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
        format!("\u{feff}{text}\n").replace('\n', "\r\n").encode_utf16().flat_map(bytes).collect()
    }
    [
        ("plain", |text| format!("{text}\n").into()),
        ("no_final_newline", |text| text.into()),
        ("bom", |text| format!("\u{feff}{text}\n").into()),
        ("crlf", |text| format!("{text}\n").replace('\n', "\r\n").into()),
        ("cr", |text| format!("{text}\n").replace('\n', "\r").into()),
        ("latin1", |text| text.chars().map(|character| u8::try_from(character).unwrap()).collect()),
        ("utf16le", |text| utf16(text, u16::to_le_bytes)),
        ("utf16be", |text| utf16(text, u16::to_be_bytes)),
    ]
}

fn text_binding() -> String {
    let literal = format!("\"{}\"", TEXT.replace('\\', r"\\").replace('"', "\\\"").replace("??", r"?\?"));
    format!(
        r#"lib "{FOLDER}/libé cho.so";
        #include "é cho.h"
        static inline const char *inlined(void) {{ return echo({literal}); }}

        /// {TEXT}.
        const text\CONSTANT = {literal};
        /// {TEXT}.
        exception text\Failure;
        /// {TEXT}.
        function text\by_default(string $text = {literal}): string => echo($text);
        function text\literal(): string => echo({literal});
        function text\inlined(): string => inlined();
        function text\thrown(): void {{ return echo("") as void(echo); throw text\Failure({literal}) if 1; }}
        function text\asserted(): string {{ pre_assert echo({literal}) == NULL; return echo(""); }}
        function text\crate(string $self, string $fn = "", string $Ok = ""): string {{
            let type = strval($self); let frame = strval($fn); let scope = strval($Ok);
            return first(type, frame, scope);
        }}
        "#
    )
}

static SAVED: LazyLock<Extension> = LazyLock::new(|| {
    let user = Crate::at("saved", FLAVOUR.folder.join("crates").join(FOLDER));
    for (name, encode) in encodings() {
        user.write(format!("{FOLDER}/{name} é.psi"), encode(&BINDING.replace("ENCODING", name)));
    }
    let header = "const char *echo(const char *text); const char *first(const char *, const char *, const char *);";
    user.write(format!("{FOLDER}/é cho.h"), header).write(format!("{FOLDER}/text.psi"), text_binding());
    user.write(
        "echo.c",
        "char *echo(char *text) { return text; } char *first(char *a, char *b, char *c) { return a; }",
    );
    FLAVOUR.compile(&user.folder.join(FOLDER).join(FOLDER).join("libé cho.so"), [user.folder.join("echo.c")]);
    user.write("src/lib.rs", format!("psi::psi! {{ include {FOLDER:?}; }} psi::module!();")).build()
});

#[test]
fn every_encoding_gives_the_same_function() {
    let names = encodings().map(|(name, _)| name);
    let script = format!(
        r#"foreach ({names:?} as $name) {{
            $function = new ReflectionFunction("$name\\size");
            echo $function->invoke(), ' ', $function->invoke(-1), ' ', $function->getParameters()[0], "\n";
        }}"#
    );
    let printed = Php::with(&SAVED).run(&script);
    assert_eq!(printed, names.map(|_| "42 1 Parameter #0 [ <optional> int $number = 42 ]").join("\n"));
}

#[test]
fn utf16_without_a_byte_order_mark_is_named() {
    let user = Crate::new("unmarked");
    user.write("api.psi", BINDING.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    let complaint = user.write("src/lib.rs", "psi::psi! { include \"api.psi\"; }").cargo("build").fails();
    assert_contains(&complaint, "api.psi");
    assert_contains(&complaint, "UTF-16 without a byte order mark");
}

#[test]
fn text_stays_text_in_the_extension() {
    let script = r#"
        $thrown = function ($function) { try { $function(); } catch (Throwable $thrown) { return $thrown->getMessage(); } };
        echo implode("\n", [
            text\CONSTANT, text\by_default(), text\literal(), text\inlined(), $thrown('text\thrown'),
            (new ReflectionParameter('text\by_default', 0))->getDefaultValue(),
            text\crate(Ok: '', self: getenv('TEXT')),
            $thrown('text\asserted'),
        ]);"#;
    let printed = Php::with(&SAVED).env("TEXT", TEXT).run(script);
    let (same, condition) = printed.rsplit_once('\n').unwrap();
    assert_eq!(same, [TEXT; 7].join("\n"));
    assert_contains(condition, "exit(3); {} {0} %s%n $x {$x}");
}

#[test]
fn text_stays_text_in_the_stubs() {
    let library = fs::read(&SAVED.library).unwrap();
    let library = String::from_utf8_lossy(&library);
    let stubs: String = library.split("\0psi-stub\0").skip(1).filter_map(|rest| rest.split('\0').next()).collect();
    let script = r#"
        $function = new ReflectionFunction('text\by_default');
        echo text\CONSTANT, "\n", $function->getParameters()[0]->getDefaultValue(), "\n", $function->getDocComment();"#;
    let printed = Php::bare().run(&format!("{stubs}\nnamespace {{ {script} }}"));
    let comment = printed.strip_prefix(&format!("{TEXT}\n{TEXT}\n")).expect(&printed);
    assert_contains(comment, TEXT.split_once("*/").unwrap().1);
}
