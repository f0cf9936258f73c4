//! What opcache's optimizer can do with our functions, as its own dump shows.

use psi_tests::{Engine, FLAVOUR, Php, assert_contains};

use crate::FIXTURE;

/// The optimized opcodes of a PHP function named `probe`.
pub fn opcodes(php: Php, probe: &str) -> String {
    let dump = php.engine(Engine::Opcache).ini("opcache.opt_debug_level=0x20000").run(probe);
    dump.split_once("\nprobe:").unwrap_or_else(|| panic!("no probe in:\n{dump}")).1.to_owned()
}

fn optimized(probe: &str) -> String {
    opcodes(Php::with(&FIXTURE), probe)
}

#[test]
fn a_constant_call_of_a_pure_function_is_folded() {
    if !Engine::Opcache.is_chosen() {
        return;
    }
    let pure = optimized(r"function probe() { return engine\pure_byte(41) + 1; }");
    // PHP 8.1 folds only the functions on a list of its own.
    assert_contains(&pure, if FLAVOUR.version >= (8, 2) { "0000 RETURN int(42)" } else { "pure_byte" });
    assert_contains(&optimized(r"function probe() { return engine\impure_byte(41) + 1; }"), "impure_byte");
    assert_contains(&optimized(r"function probe($value) { return engine\pure_byte($value); }"), "pure_byte");
}

#[test]
fn a_pure_call_that_throws_is_left_for_run_time() {
    let script = r"echo 'started, '; try { engine\pure_byte(256); } catch (ValueError $e) { echo $e->getMessage(); }";
    for (mode, php) in Php::with(&FIXTURE).in_every_mode() {
        let expected = r"started, engine\pure_byte(): Argument #1 ($value) must be between 0 and 255";
        assert_eq!(php.run(script), expected, "{mode}");
    }
}

#[test]
fn result_types_are_inferred() {
    if !Engine::Opcache.is_chosen() {
        return;
    }
    let is_checked =
        |call, ty| optimized(&format!("function probe($x): {ty} {{ return {call}; }}")).contains("VERIFY_RETURN_TYPE");
    for (call, ty) in [
        (r"num\int32($x)", "int"),
        (r"num\double($x)", "float"),
        (r"num\bool($x)", "bool"),
        (r"text\same($x)", "string"),
        (r"types\nullable($x)", "?string"),
        (r"types\or_false($x)", "string|false"),
        (r"structs\swap($x)", "array"),
        (r"rust\doubled($x)", "int"),
    ] {
        assert!(!is_checked(call, ty), "the optimizer does not know that {call} is {ty}");
    }
    for (call, ty) in
        [(r"types\mixed_int($x)", "int"), (r"types\nullable($x)", "string"), (r"types\or_false($x)", "string")]
    {
        assert!(is_checked(call, ty), "the optimizer takes {call} for {ty}");
    }
}
