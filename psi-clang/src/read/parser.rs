//! Hands C text to libclang, with the arguments that it needs.

use std::process::Command;

use clang::{Index, TranslationUnit, Unsaved};

/// The name under which Clang knows the text. There is no such file.
pub const MAIN_FILE: &str = "/psi.c";

#[derive(Clone)]
pub struct Parser<'c> {
    index: &'c Index<'c>,
    arguments: Vec<String>,
}

impl<'c> Parser<'c> {
    pub fn new(index: &'c Index<'c>) -> Result<Self, String> {
        let fixed = ["-xc", "-std=gnu17", "-fno-builtin", "-ferror-limit=0", "-Werror=implicit-int"];
        let mut parser = Parser { index, arguments: fixed.map(String::from).into() };
        if !parser.parse("#include <stddef.h>\n#include <stdio.h>", false)?.get_diagnostics().is_empty() {
            parser.arguments.extend(compiler_headers().into_iter().flat_map(|folder| ["-isystem".into(), folder]));
        }
        Ok(parser)
    }

    /// They go first, so that their folders are searched before the compiler's.
    pub fn with_arguments(mut self, extra: &[String]) -> Self {
        self.arguments.splice(..0, extra.iter().cloned());
        self
    }

    pub fn parse(&self, source: &str, with_macros: bool) -> Result<TranslationUnit<'c>, String> {
        (self.index.parser(MAIN_FILE))
            .arguments(&self.arguments)
            .unsaved(&[Unsaved::new(MAIN_FILE, source.replace('\0', " "))])
            .detailed_preprocessing_record(with_macros)
            .keep_going(true)
            .parse()
            .map_err(|error| format!("libclang could not read the C text: {error}"))
    }
}

/// Where `stddef.h` and its like are, for a libclang that was installed without them.
fn compiler_headers() -> Vec<String> {
    if let Some(folders) = clang_sys::support::Clang::find(None, &[]).and_then(|clang| clang.c_search_paths) {
        return folders.iter().map(|folder| folder.display().to_string()).collect();
    }
    let output = Command::new("cc").arg("-print-file-name=include").output();
    output.iter().map(|output| String::from_utf8_lossy(&output.stdout).trim().to_owned()).collect()
}
