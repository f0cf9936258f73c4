//! Generated ordered bodies give the results of a model, and run their cleanups in its order.

mod model;
mod program;

use model::{CALLED_BACK, LIST, Run};
use program::{Block, Place, Statement, Text};
use psi_tests::{Crate, Php, Random};

const SEED: u64 = 0x5eed;
const COUNT: usize = 48;
const RUNS: usize = 12;

const HEADER: &str = "void note(int number); const char *notes(void); void twice(void (*callback)(void));";
const LIBRARY: &str = r#"
    #include <stdio.h>
    static char text[1 << 20], *end = text;
    void note(int number) { end += sprintf(end, "%d ", number); }
    const char *notes(void) { *end = 0; return end = text; }
    void twice(void (*callback)(void)) { for (int i = 0; i < 2; i++) callback(), note(CALLED_BACK); }
"#;
const SCRIPT: &str = r#"
    function run(string $function, int $x, int $asks, int $yields): void
    {
        $ask = function (int $number) use (&$asks): void {
            $asks-- > 0 or throw new LogicException("asked $number");
        };
        $yielded = [];
        try {
            $result = $function($x, LIST, $ask);
            foreach (is_string($result) ? [] : $result as $yielded[]) {
                if (count($yielded) === $yields) break;
            }
            $result = is_string($result) ? $result : '';
        } catch (LogicException $thrown) {
            $result = 'threw ' . $thrown->getMessage();
        }
        echo $function, ': ', notes(), '| ', implode(' ', $yielded), ' | ', $result, ";\n";
    }
"#;

/// Every third is a generator, and every third runs as a private function.
fn generate(index: usize, random: &mut Random) -> (Block, String) {
    let mut body = Block::generate(random, Place::of_body(index.is_multiple_of(3)));
    body.0.extend(index.is_multiple_of(3).then_some(Statement::Yield(0)).into_iter().chain([Statement::Return]));
    let (head, result) =
        (format!("function body{index}(int $x, array $list, callable $ask)"), "format(\"{}{}\", $text, x)");
    let text = match index % 3 {
        0 => format!("{head}: Iterator do {{\nlong x = $x;\n$text = \"\";\n{}}}\n", Text(&body, "")),
        1 => format!("{head}: string do {{\nlong x = $x;\n$text = \"\";\n{}}}\n", Text(&body, result)),
        _ => format!(
            "{head}: string => inner{index}($x, $list, $ask);
            private function inner{index}(long x, array $list, callable $ask): string do {{\n$text = \"\";\n{}}}\n",
            Text(&body, result)
        ),
    };
    (body, text)
}

#[test]
fn generated_bodies_do_what_the_model_does() {
    let seed = std::env::var("PSI_TEST_SEED").map_or(SEED, |seed| seed.parse().expect("PSI_TEST_SEED is a number"));
    let mut random = Random(seed);
    let (mut bindings, mut script, mut expected) =
        (String::new(), SCRIPT.replace("LIST", &format!("{LIST:?}")), Vec::new());
    for index in 0..COUNT {
        let (body, text) = generate(index, &mut random);
        for _ in 0..RUNS {
            let (x, asks, yields) = (random.below(1000), random.below(6), 1 + random.below(6));
            let (run, outcome) = Run::of(&body, x, asks, yields);
            let outcome = if index.is_multiple_of(3) && !outcome.starts_with("threw") { "" } else { &outcome };
            let log: String = run.log.iter().map(|number| format!("{number} ")).collect();
            script += &format!("run('body{index}', {x}, {asks}, {yields});\n");
            expected.push((
                format!("body{index}: {log}| {} | {outcome};", run.yielded.join(" ")),
                format!("{x}, {asks}, {yields} in\n{text}"),
            ));
        }
        bindings += &text;
    }

    let bodies = Crate::new("bodies");
    bodies.write("bodies.psi", format!("lib \"notes\";\n{HEADER}\nfunction notes(): string => notes();\n{bindings}"));
    bodies.write("notes.c", LIBRARY.replace("CALLED_BACK", &CALLED_BACK.to_string())).c_library("notes.c");
    let extension = bodies.write("src/lib.rs", "psi::psi! { include \"bodies.psi\"; }\npsi::module!();").build();
    let printed = Php::with(&extension).run(&script);
    assert_eq!(printed.lines().count(), expected.len(), "{printed}");
    for (line, (expected, source)) in printed.lines().zip(&expected) {
        assert_eq!(line, expected, "with the seed {seed}, and {source}");
    }
}
