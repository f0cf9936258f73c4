//! Where a PHP keeps an extension, and the setting that enables it.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::transaction::Transaction;
use crate::php::{Description, ini};

/// That of most extensions on Debian, whose `phpenmod` reads it from a comment.
const PRIORITY: u32 = 20;

pub struct Layout<'a> {
    name: &'a str,
    php: &'a Description,
    pub library: PathBuf,
    debian: Option<Debian>,
}

/// One file in `mods-available`, and a link to it in each SAPI's `conf.d`.
struct Debian {
    mods_available: PathBuf,
    scan_dirs: BTreeSet<PathBuf>,
}

impl<'a> Layout<'a> {
    pub fn new(name: &'a str, php: &'a Description) -> Result<Self> {
        ensure!(
            php.extension_dir.is_absolute(),
            "PHP's extension_dir is `{}`, which depends on the working folder\nhelp: make it absolute in php.ini",
            php.extension_dir.display()
        );
        let debian = php.scan_dirs.last().and_then(|folder| Debian::around(folder));
        Ok(Layout { name, php, library: php.extension_dir.join(format!("{name}.so")), debian })
    }

    pub fn enable(&self, transaction: &mut Transaction) -> Result<()> {
        // A second line for the same extension would make PHP warn at every start.
        self.disable(transaction)?;
        let (setting, file_name) = (format!("extension={}.so\n", self.name), format!("{PRIORITY}-{}.ini", self.name));
        if let Some(debian) = &self.debian {
            let file = debian.file(self.name);
            append(transaction, &file, &format!("{}{setting}", priority_comment()))?;
            debian.scan_dirs.iter().try_for_each(|folder| transaction.link(&folder.join(&file_name), &file))
        } else if let Some(folder) = self.php.scan_dirs.last() {
            append(transaction, &folder.join(file_name), &setting)
        } else if let Some(file) = &self.php.ini_file {
            // At the top, since below a `[PATH=…]` heading PHP would ignore it.
            transaction.write(&fs::canonicalize(file)?, &[setting.as_bytes(), &read(file)?].concat())
        } else {
            bail!("this PHP reads no ini file\nhelp: create an empty {}", self.php.ini_dir.join("php.ini").display())
        }
    }

    /// Removes every line that loads the extension, and the files and links that held nothing else.
    pub fn disable(&self, transaction: &mut Transaction) -> Result<()> {
        let mut files: BTreeSet<PathBuf> = self.php.ini_file.iter().chain(&self.php.scanned_files).cloned().collect();
        if let Some(debian) = &self.debian {
            files.insert(debian.file(self.name));
            let is_ini = |path: &PathBuf| path.extension().is_some_and(|extension| extension == "ini");
            files.extend(debian.scan_dirs.iter().flat_map(|folder| entries(folder)).filter(is_ini));
        }

        // All are read before any is changed, since several may be links to one.
        let mut edits = Vec::new();
        for file in files.into_iter().filter(|file| file.is_file()) {
            let text = read(&file)?;
            let rest = ini::without_extension(&text, self.name);
            if rest != text {
                edits.push((fs::canonicalize(&file)?, file, rest));
            }
        }
        for (target, file, rest) in edits {
            let is_spent = rest.trim_ascii().is_empty() || rest == priority_comment().as_bytes();
            if is_spent && Some(&file) != self.php.ini_file.as_ref() {
                transaction.remove(&file)?;
            } else {
                transaction.write(&target, &rest)?;
            }
        }
        Ok(())
    }
}

impl Debian {
    /// `scan_dir` is like `/etc/php/8.2/cli/conf.d`.
    fn around(scan_dir: &Path) -> Option<Self> {
        let root = scan_dir.parent()?.parent()?;
        let mods_available = std::path::absolute(root.join("mods-available")).ok()?;
        let scan_dirs = entries(root).map(|sapi| sapi.join("conf.d")).filter(|folder| folder.is_dir()).collect();
        (scan_dir.ends_with("conf.d") && mods_available.is_dir()).then_some(Debian { mods_available, scan_dirs })
    }

    fn file(&self, name: &str) -> PathBuf {
        self.mods_available.join(format!("{name}.ini"))
    }
}

fn priority_comment() -> String {
    format!("; priority={PRIORITY}\n")
}

/// Adds the lines that a file lacks, and keeps the user's own.
fn append(transaction: &mut Transaction, file: &Path, lines: &str) -> Result<()> {
    let mut text = if file.exists() { read(file)? } else { Vec::new() };
    if text.last().is_some_and(|&byte| byte != b'\n') {
        text.push(b'\n');
    }
    for line in lines.split_inclusive('\n').map(str::as_bytes) {
        if !text.split_inclusive(|&byte| byte == b'\n').any(|present| present == line) {
            text.extend(line);
        }
    }
    transaction.write(file, &text)
}

fn read(file: &Path) -> Result<Vec<u8>> {
    fs::read(file).with_context(|| format!("could not read {}", file.display()))
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}
