//! `lib pkg`. Clang needs a package's flags before it can say whether an `#if` hides the package.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::cc::Link;
use crate::base::{Diagnostic, Sources, Target, error};
use crate::syntax::Name;
use crate::syntax::load::{Piece, package_names};

/// Each package's flags, or the help for getting it.
#[derive(Clone, Default)]
pub struct Packages(BTreeMap<String, Result<Vec<String>, &'static str>>);

/// What a package's flags tell the linker.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct LinkerFlags {
    pub links: Vec<Link>,
    pub folders: Vec<PathBuf>,
    pub rpath: Vec<PathBuf>,
}

fn ask(name: &str, option: &str, target: &Target) -> Result<Vec<String>, &'static str> {
    let output = target.pkg_config().args([option, "--libs", "--", name]).output();
    let output = output.map_err(|_| match target.is_foreign() {
        true => "install the target's pkg-config, or set PKG_CONFIG_LIBDIR and PKG_CONFIG_SYSROOT_DIR",
        false => "install pkg-config, or name the library with a plain `lib`",
    })?;
    let flags = shlex::bytes::split(&output.stdout).filter(|_| output.status.success());
    let flags =
        flags.ok_or("install its development package, or add the folder of its `.pc` file to PKG_CONFIG_PATH")?;
    Ok(flags.iter().map(|flag| String::from_utf8_lossy(flag).into()).collect())
}

impl Packages {
    pub fn find(pieces: &[Piece], sources: &Sources, target: &Target) -> Packages {
        Packages::named(package_names(pieces, sources), target)
    }

    pub fn named(names: impl Iterator<Item = String>, target: &Target) -> Packages {
        Packages(names.map(|name| (name.clone(), ask(&name, "--cflags", target))).collect())
    }

    pub fn lacks_any_of(&self, pieces: &[Piece], sources: &Sources) -> bool {
        package_names(pieces, sources).any(|name| self.0.get(&name).is_some_and(Result::is_err))
    }

    pub fn compiler_flags(&self) -> Vec<String> {
        const WITH_OPERAND: [&str; 7] = ["-I", "-D", "-U", "-isystem", "-idirafter", "-iquote", "-include"];
        let mut kept = Vec::new();
        let mut flags = self.0.values().flatten().flatten();
        while let Some(flag) = flags.next() {
            if WITH_OPERAND.contains(&flag.as_str()) {
                kept.extend([flag].into_iter().chain(flags.next()).cloned());
            } else if flag == "-pthread"
                || (flag != "-include-pch" && WITH_OPERAND.iter().any(|start| flag.starts_with(start)))
            {
                kept.push(flag.clone());
            }
        }
        kept
    }

    /// With those of its archive's dependencies, if it `is_static`.
    pub fn linker_flags(&self, package: &Name, is_static: bool, target: &Target) -> Result<LinkerFlags, Diagnostic> {
        let known = self.0.get(&package.text).filter(|_| !is_static).cloned();
        let flags =
            known.unwrap_or_else(|| ask(&package.text, if is_static { "--static" } else { "--cflags" }, target));
        flags.map(|flags| LinkerFlags::parse(&flags)).map_err(|help| {
            error(package.span, format!("pkg-config cannot find the package `{}`", package.text)).help(help)
        })
    }
}

impl LinkerFlags {
    fn parse(flags: &[String]) -> LinkerFlags {
        let words = flags.iter().filter(|flag| *flag != "-Xlinker").flat_map(|flag| match flag.strip_prefix("-Wl,") {
            Some(words) => words.split(',').collect(),
            None => vec![flag.as_str()],
        });
        let (mut words, mut parsed, mut wants_archives) =
            (words.map(|word| word.strip_prefix("--").map_or(word, |_| &word[1..])), LinkerFlags::default(), false);
        while let Some(word) = words.next() {
            let mut value = |option: &str| match word.strip_prefix(option)? {
                "" => words.next(),
                attached => Some(attached.strip_prefix('=').unwrap_or(attached)),
            };
            if word.starts_with("-rpath-link") {
                value("-rpath-link");
            } else if let Some(folders) = value("-rpath").or_else(|| value("-R")) {
                parsed.rpath.extend(std::env::split_paths(folders));
            } else if let Some(folder) = value("-L") {
                parsed.folders.push(folder.into());
            } else if let Some(name) = value("-l") {
                let is_verbatim = name.starts_with(':');
                parsed.links.push(Link::Name(if wants_archives && !is_verbatim {
                    format!(":lib{name}.a")
                } else {
                    name.into()
                }));
            } else if ["-Bstatic", "-Bdynamic"].contains(&word) {
                wants_archives = word == "-Bstatic";
            } else if word.starts_with('/')
                && ([".a", ".so", ".dylib"].iter().any(|end| word.ends_with(end)) || word.contains(".so."))
            {
                parsed.links.push(Link::File(word.into()));
            }
        }
        parsed
    }
}

#[test]
fn compiler_flags_keep_their_operands() {
    let kept = "-U ONE -UTWO -D THREE -I/a -idirafter /b -idirafter/c -iquote /d -isystem /e -include f.h -pthread";
    let flags = format!("-L/lib {kept} -lz -O2").split(' ').map(String::from).collect();
    assert_eq!(Packages([("package".into(), Ok(flags))].into()).compiler_flags().join(" "), kept);
}

#[test]
fn each_spelling_of_a_linker_flag_is_read() {
    let flags = "-I/include -L/one -L /two -Wl,-rpath,/a:/b -Wl,--rpath=/c -Wl,-rpath -Wl,/d -R/e -Wl,-rpath-link,/f \
        -Xlinker -rpath -Xlinker /g -lx -Wl,-Bstatic -ly -Wl,-Bdynamic -l:z.a /lib/libw.so.1 -pthread";
    let names = ["x", ":liby.a", ":z.a"].map(|name| Link::Name(name.into()));
    let expected = LinkerFlags {
        links: names.into_iter().chain([Link::File("/lib/libw.so.1".into())]).collect(),
        folders: vec!["/one".into(), "/two".into()],
        rpath: ["/a", "/b", "/c", "/d", "/e", "/g"].map(PathBuf::from).into(),
    };
    assert_eq!(LinkerFlags::parse(&flags.split_whitespace().map(String::from).collect::<Vec<_>>()), expected);
}
