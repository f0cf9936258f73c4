use super::{analysed, steps};
use crate::analysis::handles::takes;
use crate::ir::{Adoption, Body, CallSite, NewHandle, Node, Orphans, Output, Step, VariableId};

fn site(body: &Body) -> &CallSite {
    steps(body).find_map(|step| if let Step::Call(site) = step { Some(site) } else { None }).unwrap()
}

fn new_handle(body: &Body) -> &NewHandle {
    steps(body)
        .find_map(|step| if let Step::Write(_, Output::Handle(handle)) = step { Some(handle) } else { None })
        .unwrap()
}

#[test]
fn the_other_handles_and_the_result_are_heirs_of_a_taken_one() {
    let body = analysed("(Node $a, Node $b): Node => join($a, take($b)) as to_object(join);");
    let [(b, taken, _)] = takes(Node::Block(&body.steps)).collect::<Vec<_>>()[..] else { panic!("not one take") };
    assert_eq!((taken, &site(&body).takes[..]), (VariableId::new(1), &[b][..]));
    assert!(site(&body).heirs.contains(&VariableId::new(0)));
    assert_eq!(new_handle(&body).inherits, [b]);
    assert!(steps(&body).any(|step| matches!(step, Step::Settle(taken) if *taken == b)));
}

#[test]
fn a_whole_result_has_its_handle_before_the_call() {
    let body = analysed("(): Node => make();");
    assert_eq!(new_handle(&body).adoption, Adoption::Prepared(site(&body).adopts[0].0));
}

#[test]
fn any_other_owner_is_searched_for() {
    for result in [
        "make() as make->id ? to_object(make) : NULL",
        "make() as to_array(make, to_int(id), to_object(next))",
        "make_all() as to_array(make_all, to_object(*make_all))",
        "number(1) as to_array(make_all(), 2, to_object(*make_all))",
    ] {
        let body = analysed(&format!("(): mixed => {result};"));
        let Adoption::Counted(counted) = new_handle(&body).adoption else { panic!("{result}") };
        assert!(
            steps(&body).any(|step| matches!(step, Step::Orphans(id, Orphans::Report(..)) if *id == counted)),
            "{result}"
        );
    }
}

#[test]
fn nothing_is_searched_for_that_has_no_owner_or_is_not_made_yet() {
    for function in ["(Node $n): Node => make() as to_view(make, $n);", "(): Node => number(1) as to_object(make());"] {
        assert_eq!(new_handle(&analysed(function)).adoption, Adoption::OnTheSpot, "{function}");
    }
}
