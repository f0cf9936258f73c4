use super::{analysed, steps};
use crate::ir::{Reservation, Step};

/// What each call checks beforehand.
fn checks(parameters: &str, statements: &str) -> Vec<String> {
    let body = analysed(&format!("({parameters}): void do {{ {statements} }}"));
    let describe = |reservation: &Reservation| match reservation {
        Reservation::Take { hides: true, releasing, .. } => format!("hide, {} releases", releasing.len()),
        Reservation::Take { releasing, .. } => format!("take, {} releases", releasing.len()),
        Reservation::Give { owner, .. } => format!("give, owner {}", owner.map_or("unknown", |_| "known")),
    };
    let sites = steps(&body).filter_map(|step| if let Step::Call(site) = step { Some(site) } else { None });
    sites.map(|site| site.reserves.iter().map(describe).collect()).collect()
}

#[test]
fn each_call_that_gets_the_handle_checks_and_the_last_hides_it() {
    let checks = checks("Node $a, Node $b", "join($a, $b); drop($b); drop($a); take($a); number(1);");
    assert_eq!(checks, ["take, 0 releases", "", "hide, 0 releases", ""]);
}

#[test]
fn a_release_on_the_way_counts() {
    let checks = checks("Node $a, Node $b", "join($a, $b); release($a, $b); drop($a); take($a);");
    assert_eq!(checks, ["take, 1 releases", "hide, 0 releases"]);
}

#[test]
fn aliases_and_earlier_passes_are_followed() {
    assert_eq!(checks("Node $a", "$same = $a; drop($same); take($a);"), ["hide, 0 releases"]);
    assert_eq!(checks("Node $a", "while (number(1)) { take($a); drop($a); }"), ["", "hide, 0 releases"]);
}

#[test]
fn a_give_checks_its_owner_only_if_that_exists() {
    assert_eq!(checks("Node $a, Node $b", "join($a, $b); give($a, $b);"), ["give, owner known"]);
    assert_eq!(checks("Node $a", "$b = to_object(join($a, NULL)); give($a, $b);"), ["give, owner unknown"]);
}
