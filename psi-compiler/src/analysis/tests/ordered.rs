use super::{analysed, provided, steps};
use crate::ir::{Depth, PassKind, Provision, Region, Step, Storage, Stored};

/// The passes for which fields are lent.
fn lenders(function: &str) -> Vec<Depth> {
    let body = analysed(function);
    steps(&body)
        .filter_map(|step| if let Step::Store(_, Stored::Lent(.., depth)) = step { Some(*depth) } else { None })
        .collect()
}

/// For each call, how many callbacks C can use.
fn lent_callbacks(function: &str) -> Vec<usize> {
    let body = analysed(function);
    steps(&body).filter_map(|step| if let Step::Call(site) = step { Some(site.lends.len()) } else { None }).collect()
}

fn refuses_nul(function: &str) -> bool {
    provided(&analysed(function))
        .iter()
        .any(|(_, provision)| matches!(provision, Provision::Text(text) if text.refuses_nul))
}

#[test]
fn a_field_is_lent_for_as_long_as_its_target_lasts() {
    assert_eq!(lenders("(Node $n, string $s): void do { $n->name = $s; }"), [0]);
    assert_eq!(lenders("(Node $n, string $s): void do { while (number(1)) $n->name = $s; }"), [0]);
    assert_eq!(lenders("(Node $n, array $all): void do { foreach ($all as $s) $n->name = $s; }"), [1]);
    assert!(lenders("(Node $n): void do { $n->name = copy(); }").is_empty());
}

#[test]
fn only_a_pass_that_lends_must_end_after_a_fatal_error() {
    let body = analysed("(Node $n, array $all): void do { foreach ($all as $s) $n->name = $s; }");
    let passes = steps(&body).filter_map(|step| if let Step::Pass(pass) = step { Some(pass) } else { None });
    let shielded: Vec<_> = passes.filter(|pass| pass.is_shielded).map(|pass| pass.kind).collect();
    assert!(matches!(shielded[..], [PassKind::Foreach(..)]));
}

#[test]
fn a_callback_outlasts_the_loops_that_it_uses_nothing_of() {
    let around = |result| {
        format!(
            "(array $all, string $t): void do {{ foreach ($all as $s) asks(callback() do {{ return {result}; }}); number(1); }}"
        )
    };
    assert_eq!(lent_callbacks(&around("$t")), [1, 1]);
    assert_eq!(lent_callbacks(&around("$s")), [1, 0]);
    assert_eq!(lent_callbacks(&around("title")), [0, 0], "one that uses nothing of the call needs no lending");
}

#[test]
fn a_string_may_hold_nuls_only_if_every_call_gets_its_length() {
    assert!(!refuses_nul("(string $s): int do { let n = strlen($s); return bytes($s, n); }"));
    assert!(refuses_nul("(string $s): int do { number(strlen($s)); return reads($s); }"));
    assert!(refuses_nul("(string $s): int do { const char *p = $s; bytes(p, strlen($s)); return reads(p); }"));
}

#[test]
fn locals_leave_the_stack_once_they_are_large_together() {
    let body = analysed("(): void do { char a[4096], b[4096], c[4096]; writes(a); writes(b); writes(c); }");
    let places: Vec<_> = provided(&body).iter().map(|(memory, _)| (memory.region, memory.storage)).collect();
    assert_eq!(places, [Storage::Stack, Storage::Stack, Storage::Bounded].map(|storage| (Region::Call, storage)));
}

fn hollow_passes(function: &str) -> Vec<bool> {
    let body = analysed(function);
    steps(&body).filter_map(|step| if let Step::Pass(pass) = step { Some(pass.is_hollow) } else { None }).collect()
}

#[test]
fn a_body_that_only_checks_calls_and_converts_has_no_pass() {
    assert!(
        hollow_passes(r#"(int $n): int do { if ($n < 0) throw ValueError("less"); return number($n); }"#).is_empty()
    );
    assert_eq!(hollow_passes("(callable $fn): int do { $fn(); return number(1); }"), [false]);
    assert_eq!(hollow_passes("(): int do { defer number(2); return number(1); }"), [false]);
}

#[test]
fn a_loop_has_its_own_pass_only_if_that_can_hold_something() {
    assert_eq!(hollow_passes("(int $n): void do { while (number($n)) number(2); }"), [false, true]);
    assert_eq!(hollow_passes("(int $n): void do { while (number($n)) writes(calloc($n, 1)); }"), [false, false]);
}
