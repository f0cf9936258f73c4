//! What a macro invocation knows of the world.

use std::path::PathBuf;

use psi_clang::{Facts, Request};

use super::target::Target;

/// libclang, in whatever process it runs.
pub type Ask<'a> = &'a dyn Fn(&Request) -> Result<Facts, String>;

pub struct Environment<'a> {
    pub ask: Ask<'a>,
    /// A folder for files that the linker needs after the macro has returned. `None` stops before the linker.
    pub scratch: Option<PathBuf>,
    pub manifest_dir: PathBuf,
    pub target: Target,
    /// The invocation's file, line and column.
    pub position: (String, u32, u32),
    /// A folder in which to leave the block's survey, for `cargo psi`.
    pub surveys: Option<PathBuf>,
}

impl<'a> Environment<'a> {
    /// For tests and fuzzing, which need no library and no C compiler.
    pub fn without_linker(manifest_dir: impl Into<PathBuf>, ask: Ask<'a>) -> Self {
        Environment {
            ask,
            scratch: None,
            manifest_dir: manifest_dir.into(),
            target: Target::default(),
            position: Default::default(),
            surveys: None,
        }
    }
}
