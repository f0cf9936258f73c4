//! ext-php-rs is rebuilt whenever PATH differs, as it does between a shell, an editor and Composer's scripts. So cargo
//! gets the last build's PATH again, if that leads to the same programs.

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::{env, fs};

use serde_json::Value;

const PROGRAMS: [&str; 12] =
    ["php", "php-config", "cargo", "rustc", "cc", "gcc", "clang", "as", "ar", "ld", "pkg-config", "llvm-config"];
const NAMING_VARIABLES: [&str; 4] = ["CC", "PKG_CONFIG", "RUSTC", "RUSTC_WRAPPER"];

/// `folder` is that of a profile, such as `target/release`.
pub fn of_last_build(folder: &Path) -> Option<OsString> {
    let (last, current) = (recorded(folder)?, env::var_os("PATH")?);
    let named = NAMING_VARIABLES.iter().filter_map(|name| Some(env::var(name).ok()?.split(' ').next()?.to_owned()));
    let find = |program: &str, path: &OsStr| which::which_in(program, Some(path), ".").ok()?.canonicalize().ok();
    let mut programs = PROGRAMS.map(String::from).into_iter().chain(named);
    programs.all(|program| find(&program, &last) == find(&program, &current)).then_some(last)
}

/// From cargo's own notes. Their form is not promised, and without them only time is lost.
fn recorded(folder: &Path) -> Option<OsString> {
    let units = fs::read_dir(folder.join(".fingerprint")).ok()?.flatten();
    let own = units.filter(|unit| unit.file_name().as_encoded_bytes().starts_with(b"ext-php-rs-"));
    let notes = own.map(|unit| unit.path().join("run-build-script-build-script-build.json"));
    let (_, newest) = notes.filter_map(|path| Some((path.metadata().ok()?.modified().ok()?, path))).max()?;
    let note: Value = serde_json::from_slice(&fs::read(newest).ok()?).ok()?;
    let mut variables = note["local"].as_array()?.iter().map(|cause| &cause["RerunIfEnvChanged"]);
    variables.find(|variable| variable["var"] == "PATH")?["val"].as_str().map(OsString::from)
}
