//! From a `lib` item to the files that `cc` would link for it, and to where the loader must find them.

use std::cell::OnceCell;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::cc::{Failure, Link, SYSTEM, Workshop};
use super::packages::{LinkerFlags, Packages};
use super::shared_object::SharedObject;
use crate::base::{Diagnostic, error};
use crate::syntax::{Library, LibrarySource};

/// The loader knows these, though the C compiler does not list them.
const LOCAL_FOLDERS: [&str; 2] = ["/usr/local/lib", "/usr/local/lib64"];

/// One argument for the linker.
pub struct Input {
    /// By name only if every linker finds the same file by that.
    pub link: Link,
    /// The library, and if that is a linker script, the files that it names.
    pub files: Vec<PathBuf>,
    /// What the loader is to look for, if not the library's own soname.
    pub load_as: Option<PathBuf>,
    shared_object: OnceCell<Option<SharedObject>>,
}

impl Input {
    /// With any object files.
    pub fn archives(&self) -> impl Iterator<Item = &PathBuf> {
        self.files.iter().filter(|file| is_linked_in(file) && !is_system(file))
    }

    pub fn shared_object(&self) -> Option<&SharedObject> {
        self.shared_object.get_or_init(|| SharedObject::read(self.files.first()?)).as_ref()
    }
}

/// Whether a library of this file name comes with the C library, and so is there wherever PHP is.
pub fn is_part_of_libc(file_name: &str) -> bool {
    let is_its = |name: &str| SYSTEM.contains(&name) || ["c_nonshared", "mvec", "resolv", "anl"].contains(&name);
    file_name.starts_with("ld-") || file_name.starts_with("libc.musl-") || short_name(file_name).is_some_and(is_its)
}

fn is_system(file: &Path) -> bool {
    is_part_of_libc(&name_of(file))
}

fn is_linked_in(file: &Path) -> bool {
    file.extension().is_some_and(|ending| ending == "a" || ending == "o")
}

fn name_of(file: &Path) -> String {
    file.file_name().map(OsStr::to_string_lossy).unwrap_or_default().into()
}

/// `z`, for `libz.so.1` or `libz.a`.
fn short_name(file_name: &str) -> Option<&str> {
    let rest = file_name.strip_prefix("lib")?;
    rest.strip_suffix(".a").or_else(|| Some(rest.split_once(".so")?.0))
}

/// Such as `libz.so.1`, by which PHP's FFI names a library.
fn is_soname(name: &str) -> bool {
    name.starts_with("lib")
        && name.split_once(".so.").is_some_and(|(_, version)| version.starts_with(|c: char| c.is_ascii_digit()))
}

pub struct Search<'a> {
    pub library: &'a Library,
    pub packages: &'a Packages,
    pub workshop: &'a Workshop<'a>,
}

type Found<T> = Result<T, Diagnostic>;

impl Search<'_> {
    pub fn inputs(&self) -> Found<Vec<Input>> {
        let name = &self.library.name.text;
        let input = if self.library.source == LibrarySource::PkgConfig {
            return self.of_package();
        } else if name.contains('/') {
            let path: PathBuf = self.library.folder.join(name).components().collect();
            Input { load_as: Some(path.clone()), ..self.locate(Link::File(path), &[])? }
        } else if is_soname(name) {
            self.locate(Link::Name(format!(":{name}")), &[])?
        } else if name.contains(':') {
            return Err(self.not_found(&Link::Name(name.clone())));
        } else {
            self.locate(Link::Name(name.clone()), &[])?
        };
        if self.workshop.target.is_static { self.with_dependencies(input, &mut Vec::new()) } else { Ok(vec![input]) }
    }

    fn of_package(&self) -> Found<Vec<Input>> {
        let target = self.workshop.target;
        let flags = |is_static| self.packages.linker_flags(&self.library.name, is_static, target);
        let input = |link: &Link, flags: &LinkerFlags| {
            let input = self.locate(link.clone(), &flags.folders)?;
            if target.is_static {
                self.archive_for(input, &flags.folders)
            } else {
                Ok(self.in_its_prefix(input, flags))
            }
        };
        let own = flags(target.is_static)?;
        let inputs = own.links.iter().map(|link| input(link, &own)).collect::<Found<Vec<_>>>()?;
        if target.is_static || inputs.iter().flat_map(Input::archives).next().is_none() {
            return Ok(inputs);
        }
        // Packages list more than most users of their archives need. What is really missing, the probe reports.
        let all = flags(true)?;
        Ok(all.links.iter().filter_map(|link| input(link, &all).ok()).collect())
    }

    fn locate(&self, link: Link, folders: &[PathBuf]) -> Found<Input> {
        let files = self.workshop.trace(&link, folders).map_err(|failure| match failure {
            Failure::NoCompiler(message) => error(self.library.name.span, message),
            Failure::Complaint(_) => self.not_found(&link),
        })?;
        let link = match (link, files.first()) {
            (Link::File(_), _) if self.workshop.target.is_apple() => {
                return Err(error(self.library.name.span, "on macOS, a library cannot be linked by its path")
                    .help("add its folder to LIBRARY_PATH, and write `lib \"name\";` for libname.dylib"));
            }
            (Link::Name(name), Some(file)) if name.starts_with(':') || !self.is_in_sight(file) => {
                Link::File(file.clone())
            }
            (link, _) => link,
        };
        let mut input = Input { link, files, load_as: None, shared_object: OnceCell::new() };
        // Or GNU's linker would record the way that it was given, which is ours alone.
        if let Link::File(file) = &input.link
            && input.shared_object().is_some_and(|library| library.soname.is_none())
        {
            input.load_as = Some(name_of(file).into());
        }
        Ok(input)
    }

    fn is_in_sight(&self, file: &Path) -> bool {
        let found = self.workshop.find_file(&name_of(file));
        self.workshop.target.is_apple()
            || found.is_some_and(|found| found.canonicalize().ok() == file.canonicalize().ok())
    }

    /// It is loaded by its path if the package has an rpath for it, or keeps it where no loader looks.
    fn in_its_prefix(&self, input: Input, flags: &LinkerFlags) -> Input {
        let is_ordinary = flags.rpath.is_empty() && matches!(input.link, Link::Name(_));
        let Some((file, library)) =
            input.files.first().filter(|_| !is_ordinary).and_then(|file| Some((file, input.shared_object()?)))
        else {
            return input;
        };
        let soname = library.soname.clone().unwrap_or_else(|| name_of(file));
        let beside = file.with_file_name(&soname);
        let target = self.workshop.target;
        let mut usual =
            target.folders.iter().chain(&target.library_path).map(PathBuf::as_path).chain(LOCAL_FOLDERS.map(Path::new));
        let is_private = !usual.any(|folder| Some(folder) == file.parent()) && !self.is_in_sight(&beside);
        let in_rpath =
            flags.rpath.iter().map(|folder| folder.join(&soname)).find(|path| path.is_absolute() && path.is_file());
        let own = is_private.then(|| if beside.is_file() { beside } else { file.clone() });
        Input { load_as: in_rpath.or(own).or(input.load_as.clone()), ..input }
    }

    fn archive_for(&self, input: Input, folders: &[PathBuf]) -> Found<Input> {
        let is_shared = |file: &&PathBuf| !is_system(file) && !is_linked_in(file);
        let Some(file) = input.files.first().filter(is_shared) else { return Ok(input) };
        let shared = name_of(file);
        let archive = format!("lib{}.a", short_name(&shared).unwrap_or(&shared));
        let folders: Vec<_> = file.parent().map(PathBuf::from).into_iter().chain(folders.iter().cloned()).collect();
        self.locate(Link::Name(format!(":{archive}")), &folders).map_err(|_| {
            error(self.library.name.span, format!("a static build needs `{archive}`, but there is only `{shared}`"))
                .help("install the package that has it, or build it with -fPIC and add its folder to LIBRARY_PATH")
        })
    }

    /// An archive does not say what it needs, but the shared library of the same name does.
    fn with_dependencies(&self, input: Input, dependents: &mut Vec<String>) -> Found<Vec<Input>> {
        let libraries = input.files.iter().filter(|file| !is_system(file)).filter_map(|file| SharedObject::read(file));
        let needed: Vec<_> = libraries.flat_map(|library| library.needed).collect();
        let folders: Vec<_> = input.files.iter().filter_map(|file| file.parent()).map(PathBuf::from).collect();
        let mut inputs = vec![self.archive_for(input, &[])?];
        for soname in needed.into_iter().filter(|soname| !is_part_of_libc(soname) && !soname.starts_with("libgcc_s")) {
            if !dependents.contains(&soname) {
                let dependency = self.locate(Link::Name(format!(":{soname}")), &folders)?;
                dependents.push(soname);
                inputs.extend(self.with_dependencies(dependency, dependents)?);
                dependents.pop();
            }
        }
        Ok(inputs)
    }

    fn not_found(&self, link: &Link) -> Diagnostic {
        let (written, span) = (&self.library.name.text, self.library.name.span);
        let missing = |name: &str| error(span, format!("cannot find the library `{name}`"));
        match (link, written.strip_prefix("lib")) {
            (Link::File(path), _) if path.is_file() => {
                error(span, format!("`{written}` is not a library that the linker can use"))
                    .help("name a `.so` or `.a` file that was built for this platform")
            }
            (Link::File(_), _) => missing(written).help("a path is relative to Cargo.toml, or to the `.psi` file"),
            (Link::Name(name), Some(short))
                if name.ends_with(written) && self.library.source != LibrarySource::PkgConfig =>
            {
                let short = short.split(".so").next().unwrap_or(short);
                missing(written).help(format!("leave out `lib` and the ending: `lib \"{short}\";`"))
            }
            (Link::Name(name), _) => {
                let file = name.strip_prefix(':').map_or_else(|| format!("lib{name}.so"), String::from);
                missing(name.trim_start_matches(':')).help(format!(
                    "install the development package that has `{file}`, or add its folder to LIBRARY_PATH"
                ))
            }
        }
    }
}
