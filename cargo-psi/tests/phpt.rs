//! The `.phpt` runner, on plain PHP.

use std::fs;
use std::time::Duration;

use cargo_psi::phpt::{self, Outcome, Runner};

fn php() -> Runner {
    Runner::new(std::env::var_os("PHP").unwrap_or("php".into()))
}

/// Runs the sections beside a fixture, and checks that nothing is left behind.
fn outcome(runner: Runner, sections: &str) -> Outcome {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("case.phpt");
    fs::write(&file, format!("--TEST--\nA title\n{sections}\n")).unwrap();
    fs::write(folder.path().join("fixture.txt"), "fixture").unwrap();
    let outcome = runner.run(&file);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    outcome
}

#[track_caller]
fn assert_fails(runner: Runner, sections: &str, explanation: &str) {
    let outcome = outcome(runner, sections);
    assert!(matches!(&outcome, Outcome::Failed(text) if text.contains(explanation)), "{outcome:?}");
}

#[test]
fn every_section_reaches_the_script() {
    let sections = r#"--EXTENSIONS--
json
--SKIPIF--
<?php if (false) die('skip');
--INI--
precision=3
--ENV--
FIXTURE={PWD}/fixture.txt
--ARGS--
-x "two words"
--STDIN--
typed
--FILE--
<?php
echo M_PI, ' ', implode('|', array_slice($argv, 1)), ' ', fgets(STDIN);
echo file_get_contents(__DIR__ . '/fixture.txt'), ' ', file_get_contents(getenv('FIXTURE')), ' ', getenv('EXTRA');
touch('litter');
exit(3);
--CLEAN--
<?php unlink(__DIR__ . '/litter');
--EXPECT--
3.14 -x|two words typed
fixture fixture extra"#;
    assert_eq!(outcome(php().args(["-d", "precision=9"]).wrapper(["env", "EXTRA=extra"]), sections), Outcome::Passed);
}

#[test]
fn wrong_output_fails_with_a_diff() {
    assert_fails(php(), "--FILE--\n<?php echo \"a\\nc\";\n--EXPECT--\na\nb", " a\n-b\n+c\n");
    assert_fails(php(), "--FILE--\n<?php fwrite(STDERR, 'noise');\n--EXPECT--", "+noise");
}

#[test]
fn a_crash_a_hang_or_a_wrappers_complaint_fails_despite_the_right_output() {
    let sections = |code| format!("--FILE--\n<?php echo 'ok'; {code}\n--EXPECTF--\n%A");
    assert_fails(php(), &sections("exec('kill -KILL ' . getmypid());"), "PHP crashed (signal: 9");
    assert_fails(php().timeout(Duration::from_millis(300)), &sections("sleep(30);"), "stopped after 300ms");
    assert_fails(php().failing_exit_code(99), &sections("exit(99);"), "the wrapper found an error");
}

#[test]
fn a_skip_has_its_reason() {
    let skipped = |section| outcome(php(), &format!("{section}\n--FILE--\nwrong\n--EXPECT--\nright"));
    assert_eq!(skipped("--SKIPIF--\n<?php die('skip no moon');"), Outcome::Skipped("no moon".into()));
    assert_eq!(skipped("--EXTENSIONS--\nmoon"), Outcome::Skipped("PHP lacks the extension `moon`".into()));
}

#[test]
fn a_malformed_test_fails() {
    assert_fails(php(), "--FILE--\nx", "either --EXPECT-- or --EXPECTF--");
    assert_fails(php(), "--EXPECT--\nx", "no --FILE--");
    assert_fails(php(), "--FILE--\n--FILE--\n--EXPECT--", "--FILE-- appears twice");
    assert_fails(php(), "--POST--\n--FILE--\n--EXPECT--", "--POST-- is not supported");
    assert_fails(php(), "--SKIPIF--\n<?php oops();\n--FILE--\n--EXPECT--", "undefined function oops");
    assert_fails(php(), "--FILE--\n--EXPECT--\n--CLEAN--\n<?php unlink('absent');", "--CLEAN-- printed");
}

#[test]
fn finding_no_tests_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    assert!(phpt::find(folder.path()).unwrap_err().to_string().contains("no .phpt files"));
}
