//! Finding the user's crate, and building it.

use std::fs;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::{Dependency, Message, Metadata, Package, Target};
use psi_compiler::survey::Survey;

use crate::php::Php;
use crate::process::{cargo, stdout_of};
use crate::search_path;

#[derive(clap::Args)]
pub struct Selection {
    /// The extension's package, in a workspace
    #[arg(short, long, value_name = "NAME")]
    package: Option<String>,
    /// The crate's Cargo.toml, if it is not in or above this folder
    #[arg(long, value_name = "PATH")]
    manifest_path: Option<PathBuf>,
}

#[derive(clap::Args, Clone, Copy, Default)]
pub struct Profile {
    /// Build without optimizations
    #[arg(long)]
    debug: bool,
}

#[derive(clap::Args, Clone, Default)]
pub struct Platform {
    /// Link the C libraries in, so that a server needs only PHP
    #[arg(long = "static")]
    pub is_static: bool,
    /// Build for another platform, such as aarch64-unknown-linux-gnu
    #[arg(long, value_name = "TRIPLE")]
    pub target: Option<String>,
}

pub struct Extension {
    /// What PHP calls it: the name of the library target.
    pub name: String,
    pub package: Package,
    target_folder: PathBuf,
}

impl Selection {
    pub fn find(&self) -> Result<Extension> {
        let manifest = self.manifest()?;
        let mut query = cargo();
        query.args(["metadata", "--format-version=1", "--no-deps", "--manifest-path"]).arg(&manifest);
        let metadata: Metadata = serde_json::from_str(&stdout_of(&mut query)?)?;

        let is_selected = |package: &&Package| match &self.package {
            Some(name) => package.name.as_str() == name,
            None => package.manifest_path == manifest,
        };
        let Some(package) = metadata.packages.iter().find(is_selected).cloned() else {
            let extensions = metadata.packages.iter().filter(|package| package.targets.iter().any(Target::is_cdylib));
            let choices = extensions.map(|package| package.name.as_str()).collect::<Vec<_>>().join(", ");
            match &self.package {
                Some(name) => bail!("the workspace has no package `{name}`\nhelp: its extensions are: {choices}"),
                None => bail!("this is a workspace\nhelp: choose an extension with --package: {choices}"),
            }
        };
        let Some(library) = package.targets.iter().find(|target| target.is_cdylib()) else {
            bail!(
                "`{}` is not a PHP extension\nhelp: add `crate-type = [\"cdylib\"]` under `[lib]` in {}",
                package.name,
                package.manifest_path
            );
        };
        Ok(Extension { name: library.name.replace('-', "_"), package, target_folder: metadata.target_directory.into() })
    }

    fn manifest(&self) -> Result<PathBuf> {
        let mut query = cargo();
        query.args(["locate-project", "--message-format=plain"]);
        match &self.manifest_path {
            Some(path) => stdout_of(query.arg("--manifest-path").arg(path)),
            None => stdout_of(&mut query)
                .ok()
                .context("there is no Cargo.toml in or above this folder\nhelp: `cargo psi new NAME` makes a crate"),
        }
        .map(PathBuf::from)
    }
}

impl Extension {
    pub fn folder(&self) -> &Path {
        self.package.manifest_path.as_std_path().parent().expect("a manifest is a file in a folder")
    }

    /// Whether it comes from a folder that a copy of this crate would lack.
    pub fn is_local(&self, dependency: &Dependency) -> bool {
        dependency.path.as_ref().is_some_and(|path| !path.starts_with(self.folder()))
            || dependency.source.as_ref().is_some_and(|source| source.repr.starts_with("git+file:"))
    }

    fn cargo(&self, verb: &str, php: &Php, profile: Profile, platform: &Platform) -> Result<Command> {
        let mut command = cargo();
        command.args([verb, "--lib"]).stdin(Stdio::null());
        command.args((!profile.debug).then_some("--release")).envs(php.build_variables());
        // Cargo finds `.cargo/config.toml`, with the linker settings, from its working folder alone.
        command.current_dir(self.folder()).args(["--package", &self.package.id.repr]);
        if let Some(folder) = std::env::var_os("CARGO_TARGET_DIR").filter(|folder| !folder.is_empty()) {
            command.env("CARGO_TARGET_DIR", std::path::absolute(folder)?);
        }
        command.envs(platform.is_static.then_some(("PSI_STATIC", "1")));
        if let Some(triple) = &platform.target {
            command
                .args(["--target", triple])
                .args(usual_linker(triple).iter().flat_map(|setting| ["--config", setting]));
        }
        let own_folder = self.target_folder.join(if profile.debug { "debug" } else { "release" });
        let is_usual = self.is_psi_alone() && platform.target.is_none();
        let last_path = is_usual.then(|| search_path::of_last_build(&own_folder)).flatten();
        command.envs(last_path.map(|path| ("PATH", path)));
        Ok(command)
    }

    /// Otherwise a build script may run any program.
    fn is_psi_alone(&self) -> bool {
        self.package.dependencies.iter().all(|dependency| ["php-psi", "ext-php-rs"].contains(&dependency.name.as_str()))
            && !self.package.targets.iter().any(Target::is_custom_build)
    }

    /// What the macros say of all blocks together. Checking the crate is enough to ask them.
    pub fn survey(&self, php: &Php, profile: Profile) -> Result<Survey> {
        let folder = tempfile::tempdir()?;
        let status =
            self.cargo("check", php, profile, &Platform::default())?.env("PSI_SURVEYS", folder.path()).status();
        ensure!(status.context("could not run cargo")?.success(), "could not check `{}`", self.package.name);
        let mut paths = fs::read_dir(folder.path())?.map(|file| Ok(file?.path())).collect::<Result<Vec<_>>>()?;
        paths.sort();
        let mut all = Survey::default();
        for path in paths {
            let Survey { entries, declared, routines, parents, .. } = serde_json::from_slice(&fs::read(path)?)
                .context("the crate's php-psi and this tool are of different versions")?;
            all.entries.extend(entries);
            all.declared.extend(declared);
            all.routines.extend(routines);
            all.parents.extend(parents);
        }
        ensure!(
            !all.entries.is_empty(),
            "`{}` has no `bind`\nhelp: add one, as in `bind \"lib_*\" in lib;`",
            self.name
        );
        Ok(all)
    }

    /// Builds the shared library, with cargo's progress on show, and returns its path.
    pub fn build(&self, php: &Php, profile: Profile) -> Result<PathBuf> {
        self.build_for(php, profile, &Platform::default())
    }

    pub fn build_for(&self, php: &Php, profile: Profile, platform: &Platform) -> Result<PathBuf> {
        let mut command = self.cargo("build", php, profile, platform)?;
        command.arg("--message-format=json-render-diagnostics");
        let mut child = command.stdout(Stdio::piped()).spawn().context("could not run cargo")?;

        let mut library = None;
        for message in Message::parse_stream(BufReader::new(child.stdout.take().expect("it is piped"))).flatten() {
            if let Message::CompilerArtifact(artifact) = message
                && artifact.package_id == self.package.id
                && artifact.target.is_cdylib()
            {
                library = artifact.filenames.into_iter().find(|file| matches!(file.extension(), Some("so" | "dylib")));
            }
        }
        ensure!(
            child.wait()?.success(),
            "could not build `{}`\nhelp: if the errors above are not about your code, try `cargo psi doctor`",
            self.package.name
        );
        library.map(Into::into).context("cargo built no shared library")
    }
}

/// Cargo would link with this machine's `cc`. A linker that the user has set for the triple wins over one for a `cfg`.
fn usual_linker(triple: &str) -> Option<String> {
    let target = psi_compiler::Target::named(Some(triple));
    let (linker, libc) = (target.cross_tool("gcc")?, if target.is_musl() { "musl" } else { "gnu" });
    let condition = format!(r#"cfg(all(target_arch = "{}", target_env = "{libc}"))"#, target.architecture());
    Some(format!("target.'{condition}'.linker = \"{linker}\""))
}
