//! The drafter's rules, on a header made for them.

use std::collections::BTreeSet;

use regex::Regex;

use crate::sandbox::{Sandbox, Verdict, assert_contains, fixture};

fn draft_kit() -> Sandbox {
    let sandbox = Sandbox::new("kit");
    for file in ["kit.h", "kit_part.h", "kit.c"] {
        sandbox.write(file, std::fs::read(fixture(file)).unwrap());
    }
    // The doubtful functions exist, so that none is left out just for being missing.
    let doubtful = names(&sandbox.read("kit.h"), r"(asked_\w+)\(").into_iter().filter(|name| name != "asked_absent");
    sandbox.write("doubtful.c", doubtful.map(|name| format!("void {name}(void) {{}}\n")).collect::<String>());
    sandbox.command("cc", ".").args(["-shared", "-fPIC", "-o", "libkit.so", "kit.c", "doubtful.c"]).succeeds();
    sandbox.create("kit", "--header kit.h --lib ./libkit.so");
    sandbox
}

fn names(text: &str, pattern: &str) -> Vec<String> {
    Regex::new(pattern).unwrap().captures_iter(text).map(|found| found[1].to_owned()).collect()
}

#[test]
fn clear_functions_are_bound_and_the_others_asked_about() {
    let sandbox = draft_kit();
    let (header, binding) = (sandbox.read("kit_part.h") + &sandbox.read("kit.h"), sandbox.read("kit/kit.psi"));
    let bound = sandbox.psi("kit", "run -- -r").arg("echo implode(' ', get_extension_funcs('kit'));").succeeds().stdout;
    assert_eq!(names(&bound, r"kit\\(\w+)"), names(&header, r"(bound_\w+)\("));
    for part in [
        "#include \"../kit.h\"",
        "\nstartup bound_init();",
        "    // free asked_free;",
        "path \"fileName\";",
        "rules \"asked_commit\", \"asked_free\" {\n    // taken handles always;\n    skip",
        "rules \"asked_open_memory\" {\n    // kept \"buffer\";\n    skip",
        "rules \"asked_split\" {\n    // length \"count\" for result;\n    skip",
        "// rules \"asked_matrix\" { lent double *; length COUNT for \"a\"; }",
        "// type blob as string {",
    ] {
        assert_contains(&binding, part);
    }
    let questions = names(&binding, r"(?m)^// TODO: (.*)");
    assert_eq!(questions.iter().collect::<BTreeSet<_>>().len(), questions.len(), "{questions:#?}");
}

#[test]
fn bound_functions_give_the_right_answers() {
    let script = r#"
        namespace kit;
        echo json_encode([
            bound_add(1, 2), bound_not(false), bound_text('four'), bound_sum("\1\0\2"), bound_label(),
            bound_divide(7, 2), bound_starts(), bound_flip(['x' => 1, 'y' => 0.5]),
            bound_widen(['low' => -1, 'tag' => 3]), bound_hash(0), bound_hash(-1), bound_first(bound_new(8)),
            bound_inline(1), bound_part(), (new \ReflectionExtension('kit'))->getConstants(),
        ]);"#;
    let printed = draft_kit().psi("kit", "run -- -r").arg(script).succeeds().stdout;
    let expected = serde_json::json!([
        3, true, 4, 3, "label", { "result": 3, "remainder": 1 }, 1, { "x": -1, "y": -0.5 }, { "low": -2, "tag": 3 }, -1, 0, 8, 2, 7,
        { "kit\\KIT_ALL": -1, "kit\\KIT_RED": 0, "kit\\KIT_GREEN": 1, "kit\\KIT_NAME": "kit\0?>", "kit\\KIT_RATIO": 0.5 },
    ]);
    assert_eq!(serde_json::from_str::<serde_json::Value>(&printed).unwrap(), expected);
}

#[test]
fn the_proposed_answers_build_once_uncommented() {
    let sandbox = draft_kit();
    let answer = Regex::new(r"^( *)// ((rules|type|check|exception|free|taken|kept|given|length|    |\}).*)").unwrap();
    let has_blank = Regex::new("COUNT|SIZE|FUNCTION|TYPE|NAME\\b.*[;}]$").unwrap();
    let binding = sandbox.read("kit/kit.psi");
    let lines = binding.lines().filter(|line| !(line.contains("// ") && has_blank.is_match(line)));
    let answered: Vec<_> =
        lines.map(|line| answer.replace(line, "$1$2").replace("skip \"not yet answered\";", "")).collect();
    sandbox.write("kit/kit.psi", answered.join("\n"));
    let bound = sandbox.psi("kit", "run -- -r").arg("echo implode(' ', get_extension_funcs('kit'));").succeeds().stdout;
    for name in
        ["asked_open", "asked_open_memory", "asked_commit", "asked_rest", "asked_copy", "asked_callback", "asked_store"]
    {
        assert!(bound.split(' ').any(|own| own == format!("kit\\{name}")), "{name} is not among {bound}");
    }
}

#[test]
fn a_header_for_ffi_works_as_it_is() {
    let sandbox = Sandbox::new("ffi");
    let header = "\u{feff}#define FFI_SCOPE \"zip\"\r\n#define FFI_LIB \"libz.so.1\"\r\n\r\n\
        uint64_t crc32(uint64_t crc, const uint8_t *buf, uint32_t len);\r\nsize_t compressBound(size_t);\r\n";
    sandbox.write("zip.h", header);
    assert_contains(&sandbox.create("viaffi", "--header zip.h"), "Bound 2 functions and 0 constants");
    assert_contains(&sandbox.read("viaffi/viaffi.psi"), "lib \"libz.so.1\";");
    let code = r"echo viaffi\crc32(0, 'abc'), ' ', viaffi\compressBound(2 ** 33) > 2 ** 33;";
    assert_eq!(sandbox.psi("viaffi", "run -- -r").arg(code).succeeds().stdout, "891568578 1");
}
