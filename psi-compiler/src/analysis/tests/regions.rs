use super::{analysed, provided};
use crate::ir::{Provision, Region, Source, Storage, VariableId};

/// Of all that is not a handle or a token.
fn places(function: &str) -> Vec<(Region, Storage)> {
    let body = analysed(function);
    let is_memory = |provision: &Provision| !matches!(provision, Provision::Handle(..) | Provision::Callable { .. });
    provided(&body)
        .into_iter()
        .filter(|(_, provision)| is_memory(provision))
        .map(|(memory, _)| (memory.region, memory.storage))
        .collect()
}

#[test]
fn a_longer_region_outlives_a_shorter_one_but_no_handle_another() {
    let [one, other] = [0, 1].map(|id| Region::Object(VariableId::new(id)));
    let order = [Region::Invocation, Region::Call, one, Region::Request, Region::Process];
    for (rank, region) in order.iter().enumerate() {
        assert!(order.iter().enumerate().all(|(other_rank, other)| region.outlives(*other) == (rank >= other_rank)));
    }
    assert!(!one.outlives(other) && !other.outlives(one));
}

#[test]
fn a_temporary_is_on_the_stack_unless_a_loop_makes_it() {
    assert_eq!(places("(): int => counts(&NULL);"), [(Region::Call, Storage::Stack)]);
    let list = places("(array $x): int => pairs(arrval($x, arrval($x)), count($x));");
    assert_eq!(list, [(Region::Call, Storage::Bounded), (Region::Call, Storage::Heap)]);
}

#[test]
fn what_a_callback_returns_outlives_its_invocation() {
    assert_eq!(places("(callable $f): int => asks($f);"), [(Region::Call, Storage::Lasting)]);
}

#[test]
fn a_returned_struct_is_copied_but_all_behind_it_lasts() {
    let places = places("(callable $f): int => asks_outer(callback() as arrval($f(), pair = arrval($pair)));");
    let (copied, lasting) = ((Region::Invocation, Storage::Stack), (Region::Call, Storage::Lasting));
    assert_eq!(places[..3], [copied, lasting, lasting]);
}

#[test]
fn what_a_kept_callback_returns_belongs_to_its_owner() {
    let function = "(Node $n, callable $f): int => stores($n, callback(data) via data as strval($f()), keep($f, $n));";
    let keeper = analysed(function).variables.position(|variable| variable.source == Source::Keeper).unwrap();
    assert_eq!(places(function), [(Region::Object(keeper), Storage::Lasting)]);
}

#[test]
fn what_is_stored_in_c_lasts_as_its_holder_does() {
    let (node, request) = (Region::Object(VariableId::new(0)), Region::Request);
    assert_eq!(places("(Node $n, array $x): void => *$n = arrval($x, strval($name));")[1], (node, Storage::Lasting));
    assert_eq!(places("(bool $b, string $x): void => title = $b ? strval($x) : NULL;"), [(request, Storage::Lasting)]);
}

#[test]
fn a_literal_is_copied_only_if_c_may_write_to_it() {
    let is_writable = |function| provided(&analysed(function))[0].0.is_writable;
    assert!(!is_writable(r#"(): int => reads("a");"#));
    assert!(is_writable(r#"(): int => writes("a");"#));
    assert!(is_writable(r#"(bool $b): int { temp text = "a"; return writes($b ? text : NULL); }"#));
}
