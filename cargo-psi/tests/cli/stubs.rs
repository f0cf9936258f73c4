use std::fs;

use crate::sandbox::{PHP, Sandbox, Verdict, assert_contains, fixture, workspace};

/// Writes a crate's stubs, has PHP reflect on them and on the real extension, parses their tags, and returns their text.
pub fn compare_with_reflection(sandbox: &Sandbox, folder: &str) -> String {
    let file = sandbox.path("compared.stub.php");
    sandbox.psi(folder, "stubs --output").arg(&file).succeeds();
    let real = sandbox.psi(folder, "run").arg(fixture("reflect.php")).succeeds().stdout;
    let stubbed = sandbox.command(&*PHP, ".").arg(fixture("reflect.php")).arg(&file).succeeds().stdout;
    assert!(!real.is_empty(), "{folder} defines nothing");
    let diff = similar::TextDiff::from_lines(&real, &stubbed).unified_diff().header("real", "stubs").to_string();
    assert!(real == stubbed, "{folder}\n{diff}");
    let tags = sandbox.command(&*PHP, ".").arg(fixture("parse_tags.php")).arg(&file).succeeds().stdout;
    assert!(tags.parse::<usize>().is_ok_and(|count| count > 0), "{folder}\n{tags}");
    fs::read_to_string(file).unwrap()
}

#[test]
fn every_examples_stubs_agree_with_reflection() {
    let sandbox = Sandbox::new("examples");
    let folders = fs::read_dir(workspace().join("examples")).unwrap().map(|entry| entry.unwrap().path());
    let examples: Vec<_> = folders.filter(|folder| folder.join("Cargo.toml").is_file()).collect();
    assert!(!examples.is_empty());
    for example in examples {
        let name = sandbox.copy_example(example.file_name().unwrap().to_str().unwrap());
        // Optimizing is most of a build, and changes no declaration.
        sandbox.append(&format!("{name}/Cargo.toml"), &format!("[profile.release.package.{name}]\nopt-level = 0\n"));
        compare_with_reflection(&sandbox, &name);
    }
}

#[test]
fn stubs_say_what_signatures_cannot() {
    let sandbox = Sandbox::new("typed");
    sandbox.create("typed", "");
    sandbox.write("typed/typed.psi", fs::read(fixture("typed.psi")).unwrap());
    sandbox
        .append("typed/src/lib.rs", "/// In Rust.\n#[psi::psi_impl]\nfn twice(x: i32) -> i64 { i64::from(x) * 2 }\n");
    sandbox.append("typed/src/lib.rs", "psi::psi! { class Far for void * extends typed::File; }\n");
    let text = compare_with_reflection(&sandbox, "typed");
    for expected in [
        "/** Stays text: *\\/ exit(1); ?> <?php */",
        "@return array{quot: int, rem: int}",
        "@param array{x?: int, name?: string, weights?: list<float>} $shape",
        "@param list<int> $numbers",
        "@param (callable(int, float): int)|null $visit",
        "@param-out int $exponent",
        "@param-out array{tv_sec: int, tv_nsec: int} $time",
        "@throws \\typed\\Error",
        "@throws \\ValueError",
        "public static function open(string $path): \\typed\\File {}",
        "namespace {\n    /**\n     * In Rust.\n     *\n     * @phpstan-impure\n     */\n    function twice(int $x): int {}",
        "}\n\n    function abs(int $number): int {}",
        "/** Which way. */\n    enum Turn: int",
        "public const Port = self::Left;",
        "/** @final */\n    class File\n",
        "@implements \\IteratorAggregate<string, int>\n     * @final\n     */\n    class List_ implements",
        "/** From the left. */\n        public int $x;",
        "/** @var list<float> */\n        public readonly array $weights;",
        "@implements \\ArrayAccess<int, float>",
        "function turn(string|int|null $how, \\typed\\Turn $otherwise = \\typed\\Turn::Port): \\typed\\Turn {}",
        "@param resource|null $to\n     * @throws \\RuntimeException",
        "@throws ValueError If it is 0.\n     * @phpstan-impure",
    ] {
        assert_contains(&text, expected);
    }
    sandbox.psi("typed", "stubs").succeeds();
    assert_eq!(sandbox.read("typed/typed.stub.php"), text);
}
