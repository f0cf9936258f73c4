//! `report` and `expand`.

use crate::sandbox::{Sandbox, Verdict, assert_contains};

const BINDING: &str = r#"
#include "pen.h"
exception pen::Error;
check "pen_*" (int result) do { if (result < 0) throw pen::Error("failed", result); }
rules "pen_*" { lent handles; status result; length "len"; }
rules "pen_new" { owned result; }
rules "pen_draw" { lent "text"; require len < 8; }
rules "pen_snap" { skip "it breaks"; }
class pen::Pen for pen * { free pen_free; bind "pen_draw", "pen_new"; }
class pen::Ink for ink *;
bind "pen_*" in pen;
"#;

const HEADER: &str = r#"
#include <stdlib.h>
typedef struct pen { int ink; } pen;
typedef struct ink ink;
/** Makes a pen. Ends like a C line \ */
static inline pen *pen_new(void) { return calloc(1, sizeof(pen)); }
static inline void pen_free(pen *self) { free(self); }
static inline int pen_draw(pen *self, const char *text, size_t len) { return len ? 0 : -2; }
static inline int pen_fill(ink *bottle) { return 0; }
static inline int pen_snap(pen *self) { return 0; }
static inline int pen_title(const char *title) { return 0; }
static inline int pen_sign(const char *name, int *width) { return 0; }
int pen_absent(void);
"#;

fn pens(name: &str) -> Sandbox {
    let sandbox = Sandbox::new(name);
    sandbox.create(name, "");
    sandbox.write(&format!("{name}/pen.h"), HEADER);
    sandbox.write(&format!("{name}/{name}.psi"), BINDING);
    sandbox
}

#[test]
fn the_report_groups_what_is_missing_with_the_largest_first() {
    let expected = r#"Bound (2)
    pen_new pen_draw

Called by a `free` (1)
    pen_free

Bound, but cannot be called, since nothing makes a `pen\Ink` (1)
    pen_fill

Not bound: nothing says how C uses a string (2)
    pen_title pen_sign
  add: rules "pen_sign", "pen_title" { lent strings; }

Not bound: nothing says how C uses `int *` (1)
    pen_sign
  add: rules "pen_sign" { out int *; }

Skipped: it breaks (1)
    pen_snap

In no linked library (1)
    pen_absent

3 of 8 functions are callable (37%): 2 bound, 0 by written impls, 1 by a `free`."#;
    let sandbox = pens("reported");
    let report = || sandbox.psi("reported", "report").succeeds().stdout;
    assert_eq!([report(), report()].map(|printed| printed.trim().to_owned()), [expected; 2]);

    let lines = expected.lines().filter_map(|line| line.strip_prefix("  add: "));
    sandbox.append("reported/reported.psi", &lines.collect::<String>());
    assert_contains(&report(), "5 of 8 functions are callable");
    sandbox.write("reported/reported.psi", "");
    sandbox.psi("reported", "report").fails_with("has no `bind`");
}

#[test]
fn a_line_to_add_overrides_no_fact_of_another_function() {
    let sandbox = pens("exact");
    let makers = ["pen_copy", "pen_clone", "pen_cut_long", "pen_cut_short", "pen_cap"];
    let makers = makers.map(|name| format!("static inline pen *{name}(pen *self) {{ return self; }}\n"));
    sandbox.append("exact/pen.h", &makers.concat());
    sandbox.append("exact/exact.psi", r#"rules "pen_cap" { view result; }"#);
    let report = sandbox.psi("exact", "report").succeeds().stdout;
    assert_contains(&report, r#"add: rules "pen_clone", "pen_copy", "pen_cut_*" { owned result; }"#);
}

#[test]
fn what_expand_prints_can_stand_in_for_bind() {
    let sandbox = pens("expanded");
    let expand = |pattern: &str| sandbox.psi("expanded", "expand").arg(pattern).succeeds().stdout;
    let (methods, function) = (expand(r"pen\Pen::*"), expand("pen_fill"));
    assert_contains(&methods, "/// Makes a pen. Ends like a C line\nstatic function penNew(): pen::Pen do {");
    sandbox.psi("expanded", "expand pen_title").fails_with("no bound function matches `pen_title`");

    let pasted = BINDING.replace(r#"bind "pen_draw", "pen_new";"#, &format!("\n{methods}\n"));
    sandbox.write("expanded/expanded.psi", pasted.replace(r#"bind "pen_*" in pen;"#, &function));
    let script = r#"
        foreach (['ok', '', 'far too long'] as $text) {
            try { echo json_encode(pen\Pen::penNew()->penDraw($text)), ' '; } catch (Throwable $error) { echo $error::class, ' '; }
        }
        echo function_exists('pen\pen_fill');"#;
    assert_eq!(sandbox.psi("expanded", "run -- -r").arg(script).succeeds().stdout, r"null pen\Error ValueError 1");
}
