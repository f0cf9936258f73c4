//! The platform that a build is for, and the C tools for it.

use std::env;
use std::path::PathBuf;
use std::process::Command;

use super::rustc::Rustc;

/// The default is this machine.
#[derive(Clone, Debug, Default)]
pub struct Target {
    /// Rust's name for it, unless it is this machine.
    foreign: Option<String>,
    linker: Option<String>,
    /// Searched for libraries before all others.
    pub folders: Vec<PathBuf>,
    pub library_path: Vec<PathBuf>,
    /// Whether libraries are to be linked in, and not loaded.
    pub is_static: bool,
}

fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.is_empty())
}

impl Target {
    pub fn of(rustc: Rustc) -> Target {
        let is_static = variable("PSI_STATIC").is_some_and(|value| value != "0");
        let library_path = variable("LIBRARY_PATH").iter().flat_map(env::split_paths).collect();
        let Rustc { target, linker, folders, .. } = rustc;
        Target { linker, folders, library_path, is_static, ..Target::named(target.as_deref()) }
    }

    pub fn named(triple: Option<&str>) -> Target {
        let is_this_machine = |triple: &str| {
            triple.starts_with(env::consts::ARCH)
                && triple.contains("apple") == cfg!(target_vendor = "apple")
                && triple.contains("-linux-") == cfg!(target_os = "linux")
                && triple.contains("musl") == cfg!(target_env = "musl")
        };
        Target { foreign: triple.filter(|triple| !is_this_machine(triple)).map(String::from), ..Target::default() }
    }

    pub fn is_foreign(&self) -> bool {
        self.foreign.is_some()
    }

    pub fn architecture(&self) -> &str {
        self.foreign.as_deref().and_then(|triple| triple.split('-').next()).unwrap_or(env::consts::ARCH)
    }

    pub fn is_apple(&self) -> bool {
        self.foreign.as_ref().map_or(cfg!(target_vendor = "apple"), |triple| triple.contains("apple"))
    }

    pub fn is_linux(&self) -> bool {
        self.foreign.as_ref().map_or(cfg!(target_os = "linux"), |triple| triple.contains("-linux-"))
    }

    pub fn is_musl(&self) -> bool {
        self.foreign.as_ref().map_or(cfg!(target_env = "musl"), |triple| triple.contains("musl"))
    }

    /// The name that distributions give the cross build of a program, such as `aarch64-linux-gnu-gcc`.
    pub fn cross_tool(&self, program: &str) -> Option<String> {
        self.foreign.as_ref().map(|triple| format!("{}-{program}", triple.replace("-unknown", "")))
    }

    /// By the rules of the `cc` crate, which compiles the run time's C.
    pub fn cc(&self) -> Command {
        let own = self.foreign.iter().flat_map(|triple| {
            [format!("CC_{triple}"), format!("CC_{}", triple.replace('-', "_")), "TARGET_CC".into()]
        });
        let chosen = own.chain(["CC".into()]).find_map(|name| shlex::split(&variable(&name)?)).unwrap_or_default();
        let usual = self.cross_tool("gcc").map_or("cc".into(), |gcc| self.linker.clone().unwrap_or(gcc));
        let mut command = Command::new(chosen.first().unwrap_or(&usual));
        command.args(chosen.iter().skip(1)).env("LC_ALL", "C");
        command
    }

    /// This machine's own would answer with this machine's libraries, unless it has been pointed elsewhere.
    pub fn pkg_config(&self) -> Command {
        let cross = || self.cross_tool("pkg-config").filter(|_| variable("PKG_CONFIG_LIBDIR").is_none());
        Command::new(variable("PKG_CONFIG").or_else(cross).unwrap_or("pkg-config".into()))
    }

    /// What makes Clang see the types and the headers that [`Target::cc`] sees.
    pub fn clang_arguments(&self) -> Vec<String> {
        let Some(triple) = &self.foreign else { return Vec::new() };
        let answer = self.cc().arg("-print-sysroot").output().map(|output| output.stdout).unwrap_or_default();
        let sysroot = Some(String::from_utf8_lossy(&answer).trim().to_owned()).filter(|folder| folder.len() > 1);
        [format!("--target={triple}")].into_iter().chain(sysroot.map(|folder| format!("--sysroot={folder}"))).collect()
    }
}
