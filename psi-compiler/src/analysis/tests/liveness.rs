use super::{analysed, steps};
use crate::ir::{Output, Step};

fn hands_over(rest: &str) -> bool {
    let start = "let out = buffer(9); let length = &(long) 9;";
    let body =
        analysed(&format!("(mixed &$x): string {{ {start} return writes(out) as to_string(out, *length); {rest} }}"));
    steps(&body)
        .find_map(
            |step| if let Step::Write(_, Output::Bytes { hands_over, .. }) = step { Some(*hands_over) } else { None },
        )
        .unwrap()
}

#[test]
fn a_buffer_is_handed_over_at_its_last_use() {
    assert!(hands_over(""));
    assert!(hands_over("set $x = to_int(*length + writes);"));
}

#[test]
fn a_buffer_stays_while_anything_may_read_it() {
    assert!(!hands_over("set $x = to_int(out[0]);"));
    assert!(!hands_over("let alias = (unsigned char *) out + 1; set $x = to_int(*alias);"));
    assert!(!hands_over("set $x = to_string(title);"), "C may have pointed that into the buffer");
    assert!(!hands_over("set $x = to_int(number(1));"));
    assert!(!hands_over("free drop(make());"));
}

#[test]
fn only_the_last_set_may_run_a_destructor() {
    let last = |rest: &str| {
        let body = analysed(&format!("(int &$a, int &$b): void {{ return copy(); set $a = 1; set $b = 2; {rest} }}"));
        body.steps
            .iter()
            .filter_map(|step| if let Step::Set(set) = step { Some(set.is_last) } else { None })
            .collect::<Vec<_>>()
    };
    assert_eq!(last(""), [false, true]);
    assert_eq!(last("free copy;"), [false, false]);
}
