//! A stand-in for Clang, which is a hundred times too slow to fuzz with: one real answer, given again and again.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use psi_clang::{Diagnostic, Facts, Request, Value, glob_matches};

const TYPES: &str = "int,unsigned,long,long long,long double,double,float,char,unsigned char,bool,_Bool,void,const char,\
    const int,int [ 2 ],char [ 16 ],char [ 64 ],int ( * ) ( int ),int ( * ) ( void * ),struct point,struct blob";
const VALUES: [&str; 5] = ["7", "-1ULL", "1.5", "\"text\"", "1 +"];

static FACTS: LazyLock<Facts> = LazyLock::new(|| {
    let mut request = Request {
        source: include_str!("../known.h").into(),
        arguments: vec!["-I".into(), concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/fixture/sample").into()],
        patterns: vec!["*".into()],
        ..Request::default()
    };
    let declared = psi_clang::read_in_this_process(&request).expect("libclang");
    assert!(declared.diagnostics.is_empty(), "{:?}", declared.diagnostics);
    let typedefs = declared.typedefs.keys().map(String::as_str).filter(|name| !name.starts_with('_'));
    let types = TYPES.split(',').chain(typedefs).flat_map(|ty| [ty.into(), format!("{ty} *")]);
    request.probes = types.chain(VALUES.map(String::from)).collect();
    psi_clang::read_in_this_process(&request).expect("libclang")
});

pub fn prepare() {
    LazyLock::force(&FACTS);
}

pub fn answer(request: &Request) -> Facts {
    let mut names: Vec<&str> = request.names.iter().map(String::as_str).collect();
    for pattern in request.patterns.iter().take(4) {
        let known = FACTS.values.keys().chain(FACTS.functions.keys());
        names.extend(known.filter(|name| glob_matches(pattern, name)).take(12).map(String::as_str));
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
        field_paths: pick(&FACTS.field_paths, &names),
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

/// The right answer where there is one, and otherwise some value's.
fn probe(text: &str) -> Result<Value, String> {
    let any = || FACTS.probes.get(VALUES[text.len() % VALUES.len()]);
    FACTS.probes.get(text).or_else(any).cloned().unwrap_or(Err(String::new()))
}

/// These characters stand for Clang's errors, so that the fuzzer can put one anywhere.
fn diagnostics(source: &str) -> Vec<Diagnostic> {
    let messages =
        [('@', "unknown type name 'name'"), ('`', "conflicting types for 'abs'"), ('~', "'a.h' file not found")];
    let at = |offset, message: &str| Diagnostic { message: message.into(), offset, in_header: None, notes: vec![] };
    messages.into_iter().filter_map(|(sign, message)| Some(at(source.find(sign)?, message))).collect()
}
