//! Following `include`s.

use std::collections::HashSet;
use std::fs;
use std::io::ErrorKind;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::piece::{Liberties, Piece, Role};
use super::split;
use crate::base::{Diagnostic, File, Kind, Sources, Span, TokenId, error, limits};
use crate::syntax::lex;

pub struct Loader<'a> {
    sources: &'a mut Sources,
    root: &'a Path,
    liberties: Liberties,
    pieces: Vec<Piece>,
    /// The files being read, outermost first.
    stack: Vec<PathBuf>,
    /// The files that are in whatever the conditions say, and so are not read again.
    certain: HashSet<PathBuf>,
    open_conditionals: usize,
}

impl<'a> Loader<'a> {
    pub fn new(sources: &'a mut Sources, root: &'a Path, liberties: Liberties) -> Self {
        let (pieces, stack, certain) = Default::default();
        Loader { sources, root, liberties, pieces, stack, certain, open_conditionals: 0 }
    }

    pub fn load_tokens(mut self, tokens: Range<TokenId>) -> Vec<Piece> {
        self.add(tokens, &self.root.into());
        self.pieces
    }

    pub fn load_paths(mut self, paths: &[TokenId], folder: &Rc<Path>) -> Vec<Piece> {
        paths.iter().for_each(|&path| self.include_literal(path, folder));
        self.pieces
    }

    fn add(&mut self, tokens: Range<TokenId>, folder: &Rc<Path>) {
        for (role, tokens) in split::split(self.sources, tokens, self.liberties) {
            let first = &self.sources[tokens[0]];
            match first.directive() {
                Some(("if" | "ifdef" | "ifndef", _)) => self.open_conditionals += 1,
                Some(("endif", _)) => self.open_conditionals = self.open_conditionals.saturating_sub(1),
                Some(("include", path)) if self.liberties.quoted_includes_are_psi && path.starts_with('"') => {
                    let path = folder.join(path.trim_matches('"'));
                    if path.exists() {
                        self.include(&path, tokens[0], folder);
                        continue;
                    }
                }
                _ => {}
            }
            match (self.included_paths(&tokens), role) {
                (Some((false, paths)), Role::Psi) => {
                    paths.into_iter().for_each(|path| self.include_literal(path, folder))
                }
                (Some((true, paths)), Role::Psi) => {
                    self.pieces.push(Piece { role: Role::ExtPsi(paths), tokens, folder: folder.clone() })
                }
                (_, role) => self.pieces.push(Piece { role, tokens, folder: folder.clone() }),
            }
        }
    }

    /// Whether a well-formed `include` says `ext_psi`, and its paths. The parser reports any other.
    fn included_paths(&self, tokens: &[TokenId]) -> Option<(bool, Vec<TokenId>)> {
        let tokens = &tokens[tokens.iter().position(|&token| self.sources[token].kind != Kind::Doc)?..];
        let (&keyword, rest) = tokens.split_first()?;
        let is_ext_psi = self.sources[*rest.first()?].is_keyword("ext_psi");
        let (pairs, odd) = rest[usize::from(is_ext_psi)..].as_chunks();
        let is_pair = |(index, &[path, separator]): (usize, &[TokenId; 2])| {
            self.sources[path].kind == Kind::String
                && self.sources[separator].is(if index + 1 == pairs.len() { ";" } else { "," })
        };
        let is_include = self.sources[keyword].is_keyword("include") && !pairs.is_empty() && odd.is_empty();
        (is_include && pairs.iter().enumerate().all(is_pair))
            .then(|| (is_ext_psi, pairs.iter().map(|[path, _]| *path).collect()))
    }

    fn include_literal(&mut self, literal: TokenId, folder: &Rc<Path>) {
        match self.sources[literal].bytes() {
            Ok(path) => self.include(&folder.join(&*String::from_utf8_lossy(&path)), literal, folder),
            Err(message) => self.fail(error(Span::of(literal), message), folder),
        }
    }

    fn include(&mut self, path: &Path, by: TokenId, folder: &Rc<Path>) {
        let files = if path.is_dir() { psi_files(path) } else { vec![path.into()] };
        if files.is_empty() && !self.liberties.folders_may_be_empty {
            self.fail(
                error(Span::of(by), format!("the folder `{}` has no `.psi` files", self.name(path)))
                    .help("to include a file with another ending, name it"),
                folder,
            );
        }
        for file in files {
            if let Err(failure) = self.include_file(&file, by) {
                self.fail(failure, folder);
            }
        }
    }

    fn include_file(&mut self, path: &Path, by: TokenId) -> Result<(), Diagnostic> {
        let (name, span) = (self.name(path), Span::of(by));
        let unreadable = |cause: std::io::Error| {
            let siblings = psi_files(path.parent().unwrap_or(path)).into_iter().map(|sibling| self.name(&sibling));
            let help = "a path is relative to Cargo.toml, or to the file that includes it";
            match cause.kind() {
                ErrorKind::NotFound => {
                    error(span, format!("cannot find the file `{name}`")).suggest(&name, siblings, help)
                }
                other => error(span, format!("cannot read `{name}`: {other}")),
            }
        };
        let real = path.canonicalize().map_err(unreadable)?;
        if let Some(start) = self.stack.iter().position(|open| *open == real) {
            let cycle: Vec<String> = self.stack[start..].iter().chain([&real]).map(|file| self.name(file)).collect();
            return Err(
                error(span, format!("include cycle: {}", cycle.join(" -> "))).help("remove one of these includes")
            );
        }
        if self.certain.contains(&real) {
            return Ok(());
        }
        if self.stack.len() >= limits::NESTING || self.sources.files.len() >= limits::FILES {
            let too_many = format!("including more than {} files is over psi's limit", limits::FILES);
            return Err(error(span, if self.stack.len() >= limits::NESTING { limits::too_deep() } else { too_many }));
        }
        let metadata = fs::metadata(&real).map_err(unreadable)?;
        if !metadata.is_file() {
            return Err(error(span, format!("cannot read `{name}`: it is not a regular file")));
        }
        if metadata.len() > limits::FILE_SIZE {
            return Err(error(span, format!("`{name}` is larger than psi's limit of 16 MiB"))
                .help("split it into several files"));
        }
        let bytes = fs::read(&real).map_err(unreadable)?;
        self.sources.dependencies.push(path.into());
        let text = lex::decode(&bytes)
            .map_err(|cause| error(span, format!("cannot read `{name}`: {cause}")).help("save it as UTF-8"))?;

        let tokens = lex::lex_file(&text, self.sources.files.next_idx());
        let tokens = self.sources.add(tokens);
        self.sources.files.push(File { name, text, included_by: by });
        if self.open_conditionals == 0 {
            self.certain.insert(real.clone());
        }
        self.stack.push(real);
        self.add(tokens, &path.parent().unwrap_or(path).into());
        self.stack.pop();
        Ok(())
    }

    fn fail(&mut self, failure: Diagnostic, folder: &Rc<Path>) {
        self.pieces.push(Piece {
            tokens: vec![failure.span.first],
            role: Role::Failed(failure),
            folder: folder.clone(),
        });
    }

    fn name(&self, path: &Path) -> String {
        let real_root = self.root.canonicalize().unwrap_or_default();
        path.strip_prefix(self.root).or(path.strip_prefix(real_root)).unwrap_or(path).display().to_string()
    }
}

/// In name order. Hidden files are an editor's or an archiver's, not the user's.
fn psi_files(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let visible =
        entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".")).map(|entry| entry.path());
    let mut files: Vec<PathBuf> =
        visible.filter(|path| path.extension().is_some_and(|e| e == "psi") && !path.is_dir()).collect();
    files.sort();
    files
}
