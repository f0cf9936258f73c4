use super::{analysed, provided, steps};
use crate::ir::{Node, Provision, Step};

fn is_remembered(function: &str) -> bool {
    analysed(function).variables[0].memo.is_some()
}

/// How many steps its rehearsal has, at any depth.
fn rehearsed(function: &str) -> Option<usize> {
    steps(&analysed(function))
        .find_map(|step| if let Step::Rehearse(steps) = step { Some(Node::Block(steps).steps().count()) } else { None })
}

#[test]
fn a_value_is_remembered_only_if_it_converts_twice() {
    assert!(is_remembered("(mixed $x): int => bytes(strval($x), strlen($x));"));
    assert!(is_remembered("(array $x): int { temp first = (long *) $x; return counts($x) as to_int(*first); }"));
    assert!(is_remembered("(mixed $x, callable $f): int => asks(callback() as $f() then $unused => strval($x));"));
    assert!(!is_remembered("(string $x): int => bytes($x, strlen($x));"));
    assert!(!is_remembered("(mixed $x): int => reads(strval($x));"));
    assert!(!is_remembered("(array $x): int => pairs(arrval($x, arrval($x)), count($x));"));
}

#[test]
fn a_conversion_is_rehearsed_only_if_it_follows_a_look_at_c() {
    assert_eq!(rehearsed("(mixed $x): int => two(number(1), strval($x));"), Some(1));
    assert_eq!(rehearsed("(Node $n, mixed $x): int { pre_assert $n->id > 0; return reads(strval($x)); }"), Some(1));
    assert_eq!(rehearsed("(mixed $x): int => number(1) as to_int(intval($x));"), Some(1));
    assert_eq!(rehearsed("(mixed $x): int => number(reads(strval($x)));"), None);
    assert_eq!(rehearsed("(string $x): int => two(number(1), $x);"), None);
}

#[test]
fn a_rehearsal_keeps_the_conditions_that_php_decides() {
    assert_eq!(rehearsed("(mixed $x, bool $b): int => two(number(1), $b ? strval($x) : NULL);"), Some(2));
    assert_eq!(rehearsed("(mixed $x): int => reads(number(1) ? strval($x) : NULL);"), Some(0));
    assert_eq!(rehearsed("(mixed $x): int => number(number(1) ? intval($x) : -intval($x));"), Some(1));
}

#[test]
fn a_string_may_hold_nuls_if_c_gets_its_length() {
    let refuses_nul = |function| {
        provided(&analysed(function))
            .iter()
            .any(|(_, provision)| matches!(provision, Provision::Text(text) if text.refuses_nul))
    };
    assert!(refuses_nul("(string $x): int { pre_assert strlen($x) > 1; return reads($x); }"));
    assert!(refuses_nul(
        "(string $x): int { temp size = strlen($x) * 2; temp out = calloc(size, 1); return bytes($x, size) as to_int(*out); }"
    ));
    assert!(!refuses_nul("(string $x): int { temp length = strlen($x); return bytes($x, length); }"));
    assert!(!refuses_nul("(array $x): int => pairs(arrval($x, strval($name), id = strlen($name)), 1);"));
}
