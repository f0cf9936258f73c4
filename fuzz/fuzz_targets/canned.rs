//! A stand-in for Clang, which is a hundred times too slow to fuzz with: one real answer, given again and again.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use psi_clang::{Diagnostic, Facts, Request, Value, glob_matches};

const TYPES: [&str; 16] = [
    "int",
    "unsigned",
    "long",
    "double",
    "float",
    "char",
    "uint8_t",
    "int64_t",
    "uint64_t",
    "void",
    "void *",
    "int *",
    "char *",
    "const char *",
    "db *",
    "struct point *",
];
const VALUES: [&str; 5] = ["7", "-1ULL", "1.5", "\"text\"", "1 +"];

static FACTS: LazyLock<Facts> = LazyLock::new(|| {
    let request = Request {
        source: include_str!("../known.h").into(),
        arguments: vec!["-I".into(), concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/fixture/sample").into()],
        patterns: vec!["*".into()],
        probes: TYPES.into_iter().chain(VALUES).map(String::from).collect(),
        ..Request::default()
    };
    let facts = psi_clang::read_in_this_process(&request).expect("libclang");
    assert!(facts.diagnostics.is_empty(), "{:?}", facts.diagnostics);
    facts
});

pub fn prepare() {
    LazyLock::force(&FACTS);
}

pub fn answer(request: &Request) -> Facts {
    let mut names: Vec<&str> = request.names.iter().map(String::as_str).collect();
    for pattern in request.patterns.iter().take(4) {
        names.extend(FACTS.values.keys().filter(|name| glob_matches(pattern, name)).take(8).map(String::as_str));
    }
    let mut facts = Facts {
        diagnostics: diagnostics(&request.source),
        names: pick(&FACTS.names, &names),
        functions: pick(&FACTS.functions, &names),
        macros: pick(&FACTS.macros, &names),
        values: pick(&FACTS.values, &names),
        typedefs: pick(&FACTS.typedefs, &names),
        records: FACTS.records.clone(),
        probes: request.probes.iter().map(|text| (text.clone(), probe(text))).collect(),
        enums: FACTS.enums.clone(),
        ..Facts::default()
    };
    // Most conditionals hold.
    let markers = request.source.lines().filter_map(|line| line.strip_prefix("#define "));
    let active = markers.filter(|name| name.starts_with("__psi_after_") && !name.ends_with(['3', '7']));
    facts.names.extend(active.map(|name| (name.into(), psi_clang::Category::Macro)));
    facts
}

fn pick<T: Clone>(all: &BTreeMap<String, T>, names: &[&str]) -> BTreeMap<String, T> {
    names.iter().filter_map(|&name| Some((name.into(), all.get(name)?.clone()))).collect()
}

/// The right answer where there is one, and otherwise some other probe's.
fn probe(text: &str) -> Result<Value, String> {
    let any = || FACTS.probes.values().nth(text.len() % FACTS.probes.len());
    FACTS.probes.get(text).or_else(any).cloned().unwrap_or(Err(String::new()))
}

/// These characters stand for Clang's errors, so that the fuzzer can put one anywhere.
fn diagnostics(source: &str) -> Vec<Diagnostic> {
    let messages =
        [('@', "unknown type name 'name'"), ('`', "conflicting types for 'abs'"), ('~', "'a.h' file not found")];
    let at = |offset, message: &str| Diagnostic { message: message.into(), offset, in_header: None, notes: vec![] };
    messages.into_iter().filter_map(|(sign, message)| Some(at(source.find(sign)?, message))).collect()
}
