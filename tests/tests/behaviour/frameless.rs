//! Which calls PHP 8.4 and later make without a frame. `tests/phpt/frameless` checks how they behave.

use std::path::Path;

use psi_tests::{Engine, FLAVOUR, Php, assert_contains};

use crate::FIXTURE;
use crate::optimizer::opcodes;

fn compiled(php: Php, call: &str) -> String {
    opcodes(php, &format!("function probe($x) {{ return {call}; }}"))
}

#[test]
fn direct_calls_with_up_to_three_values_are_frameless() {
    if !Engine::Opcache.is_chosen() {
        return;
    }
    for (call, opcode) in [
        (r"engine\digits()", r"FRAMELESS_ICALL_0(engine\digits)"),
        (r"engine\digits($x)", r"FRAMELESS_ICALL_1(engine\digits)"),
        (r"engine\digits($x, $x)", r"FRAMELESS_ICALL_2(engine\digits)"),
        (r"engine\digits($x, $x, $x)", r"FRAMELESS_ICALL_3(engine\digits)"),
        (r"engine\twin($x)", r"FRAMELESS_ICALL_1(engine\twin)"),
        (r"engine\other_twin($x)", r"FRAMELESS_ICALL_1(engine\other_twin)"),
        (r"structs\swap($x)", r"FRAMELESS_ICALL_1(structs\swap)"),
        (r"library\name_of($x)", r"FRAMELESS_ICALL_1(library\name_of)"),
        (r"rust\doubled($x)", r"FRAMELESS_ICALL_1(rust\doubled)"),
    ] {
        let expected = if FLAVOUR.has_frameless_calls() { opcode } else { "DO_ICALL" };
        assert_contains(&compiled(Php::with(&FIXTURE), call), expected);
    }
}

#[test]
fn a_call_from_the_functions_own_namespace_is_frameless() {
    if !Engine::Opcache.is_chosen() {
        return;
    }
    let dump = Php::with(&FIXTURE).engine(Engine::Opcache).ini("opcache.opt_debug_level=0x20000");
    let dump = dump.run("namespace engine; function probe($x) { return digits($x, $x++); }");
    let expected = if FLAVOUR.has_frameless_calls() { r"FRAMELESS_ICALL_2(engine\digits)" } else { "INIT_" };
    assert_contains(&dump, expected);
    assert!(!dump.contains("JMP_FRAMELESS"), "{dump}");
}

#[test]
fn a_failed_assertion_shows_a_call_as_it_was_written() {
    let script = "namespace engine;
        try { $i = 1; assert(digits($i, ++$i) < 0); } catch (\\AssertionError $error) { echo $error->getMessage(); }";
    assert_eq!(
        Php::with(&FIXTURE).ini("zend.assertions=1").ini("assert.exception=1").run(script),
        "assert(digits($i, ++$i) < 0)"
    );
}

#[test]
fn other_calls_have_a_frame() {
    if !Engine::Opcache.is_chosen() {
        return;
    }
    for call in [r"engine\digits($x, $x, $x, $x)", r"refs\increment($x)", r"engine\compare($x)"] {
        assert_contains(&compiled(Php::with(&FIXTURE), call), "DO_ICALL");
    }
    assert_contains(&compiled(Php::with(&FIXTURE).without_frameless_calls(), r"engine\twin($x)"), "DO_ICALL");
}

/// PHP's table of frameless handlers outlives an extension that `dl` has loaded.
#[test]
fn dl_works_without_frameless_handlers() {
    let [folder, file] =
        [FIXTURE.library.parent(), FIXTURE.library.file_name().map(Path::new)].map(|path| path.unwrap().display());
    let php = Php::bare().ini(&format!("extension_dir=\"{folder}\"")).ini("enable_dl=1");
    // Only code that is compiled after `dl` could be frameless.
    let script = format!(r#"dl('{file}'); eval('echo engine\digits(9, 8), library\Shelf::make("oak")->name();');"#);
    for engine in Engine::chosen() {
        assert_eq!(php.clone().engine(engine).run(&script), "9834oak", "{engine:?}");
    }
}
