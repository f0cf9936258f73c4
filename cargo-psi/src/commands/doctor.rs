use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, anyhow, ensure};
use cargo_metadata::semver::{Version, VersionReq};

use crate::php::Php;
use crate::process::{cc, stdout_of};

const FIRST_UNSUPPORTED_PHP: u32 = 80600;
const OLDEST_PHP: u32 = 80100;

/// Check PHP, its headers, libclang and the linker, and say what to install
#[derive(clap::Args)]
pub struct Doctor {}

struct Check {
    subject: &'static str,
    /// Says what it found.
    run: fn() -> Result<String>,
    /// What provides it, for each of `INSTALLERS`.
    packages: [&'static str; 4],
    /// `None` if every build needs it.
    only_for: Option<&'static str>,
}

const INSTALLERS: [&str; 4] = ["apt install", "dnf install", "apk add", "brew install"];

const CHECKS: &[Check] = &[
    Check { subject: "Rust", run: rust, packages: ["rustup"; 4], only_for: None },
    Check { subject: "PHP", run: php, packages: ["php-cli", "php-cli", "php", "php"], only_for: None },
    Check {
        subject: "PHP headers",
        run: headers,
        packages: ["php-dev", "php-devel", "php-dev", "php"],
        only_for: None,
    },
    Check {
        subject: "libclang",
        run: libclang,
        packages: ["libclang-dev", "clang-devel", "clang-dev", "llvm"],
        only_for: None,
    },
    Check {
        subject: "linker",
        run: linker,
        packages: ["build-essential", "gcc", "build-base", "llvm"],
        only_for: None,
    },
    Check {
        subject: "pkg-config",
        run: || stdout_of(Command::new("pkg-config").arg("--version")),
        packages: ["pkgconf"; 4],
        only_for: Some("`lib pkg`"),
    },
];

impl Doctor {
    pub fn execute(self) -> Result<()> {
        let is_present = |command: &&str| command.split(' ').next().is_some_and(|name| which::which(name).is_ok());
        let installer = INSTALLERS.iter().position(is_present).unwrap_or_default();
        let mut problems = Vec::new();
        for Check { subject, run, packages, only_for } in CHECKS {
            let error = match run() {
                Ok(finding) => {
                    println!("ok       {subject}: {finding}");
                    continue;
                }
                Err(error) => format!("{error:#}").replace('\n', "\n         "),
            };
            match only_for {
                Some(purpose) => println!("optional {subject}, which only {purpose} needs: {error}"),
                None => println!("PROBLEM  {subject}: {error}"),
            }
            println!("         to install it: {} {}", INSTALLERS[installer], packages[installer]);
            problems.extend(only_for.is_none().then_some(*subject));
        }
        ensure!(problems.is_empty(), "extensions cannot be built until this is mended: {}", problems.join(", "));
        Ok(())
    }
}

fn rust() -> Result<String> {
    let banner = stdout_of(Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into())).arg("--version"))?;
    let number = banner.split([' ', '-']).nth(1).with_context(|| format!("`{banner}` holds no version"))?;
    let oldest = env!("CARGO_PKG_RUST_VERSION");
    ensure!(VersionReq::parse(oldest)?.matches(&Version::parse(number)?), "{number} is older than {oldest}");
    Ok(number.into())
}

fn php() -> Result<String> {
    let php = Php::find()?;
    let description = php.describe()?;
    ensure!(description.version_id >= OLDEST_PHP, "{} is older than 8.1", description.version);
    ensure!(
        description.version_id < FIRST_UNSUPPORTED_PHP,
        "{} is newer than 8.5, the last that psi supports",
        description.version
    );
    Ok(format!("{} at {}", description.version, php.binary.display()))
}

fn headers() -> Result<String> {
    let php = Php::find().ok().context("there is no PHP to compare them with")?;
    let config = php.config.as_ref().context("there is no `php-config` on PATH, and PHP_CONFIG is not set")?;
    let ask = |option| stdout_of(Command::new(config).arg(option));
    let (folder, version, binary) = (ask("--include-dir")?, ask("--vernum")?, php.describe()?);
    ensure!(Path::new(&folder).join("main/php.h").is_file(), "{folder} has no main/php.h");
    ensure!(
        version.parse::<u32>().is_ok_and(|id| id / 100 == binary.version_id / 100),
        "{} is for PHP {}, but {} is PHP {}\nhelp: set PHP and PHP_CONFIG to a matching pair",
        config.display(),
        ask("--version")?,
        php.binary.display(),
        binary.version
    );
    Ok(folder)
}

fn libclang() -> Result<String> {
    let request = psi_clang::Request {
        source: "#include <stddef.h>\n#include <stdlib.h>".into(),
        names: vec!["abs".into()],
        probes: vec!["__clang_major__".into()],
        ..Default::default()
    };
    let facts = psi_clang::read_in_this_process(&request).map_err(|error| anyhow!(error))?;
    if let Some(diagnostic) = facts.diagnostics.first() {
        return Err(anyhow!("it cannot read the C library's headers: {}", diagnostic.message));
    }
    match facts.probes.into_values().flatten().find_map(|value| value.constant) {
        Some(psi_clang::Constant::Int(major)) => Ok(format!("version {major}")),
        _ => Err(anyhow!("it cannot evaluate a constant")),
    }
}

fn linker() -> Result<String> {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("probe.c"), "#include <stdlib.h>\nint probe(void) { return rand(); }\n")?;
    stdout_of(cc().args(["-shared", "-fPIC", "-o", "probe.so", "probe.c"]).current_dir(&folder))?;
    Ok(stdout_of(cc().arg("--version"))?.lines().next().unwrap_or_default().into())
}
