//! The drafter's rules, on a header made for them.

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
    let (header, binding) = (sandbox.read("kit.h") + &sandbox.read("kit_part.h"), sandbox.read("kit/kit.psi"));
    assert_eq!(names(&binding, r"(?m)^function kit\\(\w+)"), names(&header, r"(bound_\w+)\("));
    assert_eq!(names(&binding, r"(?m)^// function kit\\(\w+)"), names(&header, r"(asked_\w+)\("));
    assert_contains(&binding, "#include \"../kit.h\"");
    assert_contains(&binding, "    // free asked_free;");
    assert_contains(
        &binding,
        "// int asked_key(const unsigned char key[32])
// TODO: How many bytes does C read from `key`?
// function kit\\asked_key(string $key): int {
//     pre_assert strlen($key) == 32;
//     return asked_key($key);
// }",
    );
}

#[test]
fn bound_functions_give_the_right_answers() {
    let script = r#"
        namespace kit;
        echo json_encode([
            bound_add(1, 2), bound_not(false), bound_text('four'), bound_sum("\1\0\2"), bound_label(),
            bound_divide(7, 2, $remainder), $remainder, bound_flip(['x' => 1, 'y' => 0.5]),
            bound_widen(['low' => -1, 'tag' => 3]), bound_hash(0), bound_hash(-1), bound_first(bound_new(8)),
            bound_inline(1), bound_part(), (new \ReflectionExtension('kit'))->getConstants(),
        ]);"#;
    let printed = draft_kit().psi("kit", "run -- -r").arg(script).succeeds().stdout;
    let expected = serde_json::json!([
        3, true, 4, 3, "label", 3, 1, { "x": -1, "y": -0.5 }, { "low": -2, "tag": 3 }, -1, 0, 8, 2, 7,
        { "kit\\KIT_ALL": -1, "kit\\KIT_RED": 0, "kit\\KIT_GREEN": 1, "kit\\KIT_NAME": "kit\0?>", "kit\\KIT_RATIO": 0.5 },
    ]);
    assert_eq!(serde_json::from_str::<serde_json::Value>(&printed).unwrap(), expected);
}

#[test]
fn a_draft_without_blanks_builds_once_uncommented() {
    let sandbox = draft_kit();
    let binding = sandbox.read("kit/kit.psi");
    let has_blank = Regex::new("SIZE|FREE|VALUE|RESULT|OWNER|asked_absent").unwrap();
    let drafts = binding.split("\n\n").filter(|draft| !has_blank.is_match(draft));
    let code: Vec<_> =
        drafts.filter_map(|draft| Some(draft[draft.find("// function")?..].replace("// ", ""))).collect();
    assert!(code.len() > 15, "{code:?}");
    sandbox.write("kit/kit.psi", binding.replace("// free asked_free", "free asked_free") + &code.join("\n"));
    sandbox.psi("kit", "test").succeeds();
}
