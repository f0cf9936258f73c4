use super::{analysed, steps};
use crate::analysis::Effects;
use crate::ir::{Node, Shield, Step};

/// Those of the first argument of the call.
fn of_argument(function: &str) -> Effects {
    let body = analysed(function);
    Effects::of(Node::Step(body.steps.iter().find(|step| matches!(step, Step::Let(..))).unwrap()), &body)
}

#[test]
fn a_guarded_argument_is_only_read() {
    assert_eq!(of_argument("(int $x): int => number($x);"), Effects::READS_PHP);
}

#[test]
fn only_a_value_of_unknown_type_runs_script_code() {
    assert!(of_argument("(mixed $x): int => reads(strval($x));").contains(Effects::RUNS_PHP));
    assert!(of_argument("(array $x): int => counts($x);").contains(Effects::RUNS_PHP));
    assert_eq!(of_argument("(int $x): int => reads(strval($x));"), Effects::READS_PHP | Effects::FAILS);
    assert!(!analysed("(string $x): int => reads($x);").runs_php);
}

#[test]
fn arithmetic_throws_and_a_comparison_does_not() {
    assert!(of_argument("(int $x): int => number($x + 1);").contains(Effects::FAILS));
    assert_eq!(of_argument("(int $x): int => number($x > 1);"), Effects::READS_PHP);
}

#[test]
fn effects_come_up_from_any_depth() {
    let effects = of_argument("(bool $x): int => number($x ? 0 : make()->id);");
    assert_eq!(effects, Effects::READS_PHP | Effects::LOOKS_AT_C | Effects::MEETS_NULL);
}

#[test]
fn a_null_pointer_throws_unless_the_result_can_be_null() {
    let of_result = |function| {
        let body = analysed(function);
        Effects::of(Node::Step(body.steps.last().unwrap()), &body)
    };
    assert_eq!(of_result("(): int => make() as to_int(make->id);"), Effects::READS_C | Effects::THROWS);
    assert_eq!(of_result("(): ?int => make() as to_int(make->id);"), Effects::READS_C);
}

#[test]
fn a_cleanup_is_shielded_from_what_can_bail_out() {
    let shield = |result: &str| {
        let body = analysed(&format!("(): mixed {{ return copy() as {result}; free copy; }}"));
        steps(&body)
            .find_map(|step| if let Step::Defer { shield, .. } = step { Some(shield.clone()) } else { None })
            .unwrap()
    };
    assert!(matches!(shield("to_bool(copy)"), Shield::NotNeeded));
    assert!(matches!(shield("to_string(copy)"), Shield::UnlessQuiet { .. }));
    assert!(matches!(shield("to_string(copy, 9)"), Shield::Always));
}
