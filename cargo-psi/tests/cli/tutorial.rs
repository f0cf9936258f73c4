//! Follows docs/tutorial.md: runs its `console` blocks, adds each block marked `file=PATH` to that file, and applies
//! each marked `edit=PATH`.

use std::fs;

use crate::sandbox::{Sandbox, TOOL, Verdict, assert_contains, workspace};

#[test]
fn the_tutorial_works_as_written() {
    let sandbox = Sandbox::new("tutorial");
    // Functions stand in for the programs, since another PATH would make cargo rebuild ext-php-rs.
    let prelude = r#"cargo() { "$TOOL" "$@"; }; php() { "$PHP" "$@"; }; "#;
    let tutorial = fs::read_to_string(workspace().join("docs/tutorial.md")).unwrap();
    let (mut folder, mut commands) = (".".to_owned(), 0);

    for block in tutorial.split("```").skip(1).step_by(2) {
        let (label, body) = block.split_once('\n').unwrap();
        if let Some((_, file)) = label.split_once(" file=") {
            let path = format!("{folder}/{file}");
            sandbox.write(&path, fs::read_to_string(sandbox.path(&path)).unwrap_or_default() + body);
        } else if let Some((_, file)) = label.split_once(" edit=") {
            let without = |sign: char| -> String {
                body.lines().filter(|line| !line.starts_with(sign)).map(|line| format!("{}\n", &line[1..])).collect()
            };
            let (path, [old, new]) = (format!("{folder}/{file}"), ['+', '-'].map(without));
            assert_contains(&sandbox.read(&path), &old);
            sandbox.write(&path, sandbox.read(&path).replace(&old, &new));
        } else if let Some((_, file)) = label.split_once(" from=") {
            assert_contains(&sandbox.read(&format!("{folder}/{file}")), body.trim());
        } else if label == "console" {
            for step in format!("\n{body}").split("\n$ ").skip(1) {
                let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
                commands += 1;
                if let Some(name) = command.strip_prefix("cd ") {
                    folder = name.into();
                    sandbox.pin_versions(name);
                    continue;
                }
                let mut shell = sandbox.command("sh", &folder);
                let printed = shell.env("TOOL", TOOL).arg("-c").arg(format!("{prelude}{command}")).succeeds();
                for line in shown.lines() {
                    assert_contains(&format!("{}\n{}", printed.stdout, printed.stderr), line.trim());
                }
            }
        }
    }
    assert!(commands >= 10, "only {commands} commands were found");
}

#[test]
fn the_manual_names_every_command_and_flag() {
    let sandbox = Sandbox::new("manual");
    let manual = fs::read_to_string(workspace().join("docs/cli.md")).unwrap();
    let found = |pattern, words: &str| -> Vec<String> {
        let help = sandbox.psi(".", words).succeeds().stdout;
        regex::Regex::new(pattern).unwrap().captures_iter(&help).map(|found| found[1].to_owned()).collect()
    };
    let commands = found(r"(?m)^  ([a-z]+)  ", "--help");
    assert!(commands.len() >= 8, "{commands:?}");
    for command in commands.iter().filter(|command| *command != "help") {
        assert_contains(&manual, &format!("cargo psi {command}"));
        found(r"(--[a-z-]+)", &format!("{command} --help")).iter().for_each(|flag| assert_contains(&manual, flag));
    }
}
