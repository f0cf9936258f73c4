//! What rustc was started with. A macro runs inside it, and is told none of this in any other way.

use std::path::PathBuf;
use std::{env, fs};

/// An editor runs macros in a process of its own, and then this is empty.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Rustc {
    pub target: Option<String>,
    pub linker: Option<String>,
    /// Where it looks for C libraries first, as a build script may have asked.
    pub folders: Vec<PathBuf>,
    /// The crate's direct dependencies.
    pub crates: Vec<String>,
}

impl Rustc {
    pub fn running() -> Rustc {
        let expanded = |argument: String| match argument.strip_prefix('@').map(fs::read_to_string) {
            Some(Ok(lines)) => lines.lines().map(String::from).collect(),
            Some(Err(_)) | None => vec![argument],
        };
        Rustc::with(env::args_os().filter_map(|argument| argument.into_string().ok()).flat_map(expanded))
    }

    fn with(mut arguments: impl Iterator<Item = String>) -> Rustc {
        let mut rustc = Rustc::default();
        while let Some(argument) = arguments.next() {
            let mut options = ["--target", "--extern", "-C", "-L"].into_iter();
            let Some(option) = options.find(|option| argument.starts_with(option)) else { continue };
            let value = match &argument[option.len()..] {
                "" => arguments.next().unwrap_or_default(),
                attached => attached.trim_start_matches('=').into(),
            };
            match (option, value.split_once('=')) {
                ("--target", _) => rustc.target = Some(value),
                ("--extern", Some((name, _))) if !name.contains(':') => rustc.crates.push(name.into()),
                ("-C", Some(("linker", program))) => rustc.linker = Some(program.into()),
                ("-L", Some(("native" | "all", folder))) => rustc.folders.push(folder.into()),
                ("-L", None) => rustc.folders.push(value.into()),
                _ => {}
            }
        }
        rustc
    }
}

#[test]
fn an_option_and_its_value_may_be_one_word_or_two() {
    let line = "rustc --target=a-b -C linker=ld -Copt-level=3 -L dependency=deps -L native=out -L/opt \
        --extern psi=x.rlib --extern proc_macro --extern noprelude:core=core.rlib src/lib.rs";
    let expected = Rustc {
        target: Some("a-b".into()),
        linker: Some("ld".into()),
        folders: vec!["out".into(), "/opt".into()],
        crates: vec!["psi".into()],
    };
    assert_eq!(Rustc::with(line.split_whitespace().map(String::from)), expected);
}
