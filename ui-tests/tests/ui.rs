//! The errors that take rustc or the linker, and how rustc renders ours. The rest are in `psi-compiler/tests/mistakes`.
//! Each file in `cases/` has one mistake, and the `.stderr` beside it is what the user reads.
//!
//! `TRYBUILD=overwrite cargo test -p psi-ui-tests` rewrites the snapshots. Cases declare their C inline, so that no
//! snapshot depends on the system's headers.

use std::path::Path;
use std::{fs, io};

#[test]
fn every_mistake_has_its_message() -> io::Result<()> {
    copy_psi_files()?;
    trybuild::TestCases::new().compile_fail("cases/*/*.rs");
    Ok(())
}

/// `include` looks beside Cargo.toml, and trybuild builds the cases with one of its own in the target folder.
fn copy_psi_files() -> io::Result<()> {
    let project = Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("tests/trybuild").join(env!("CARGO_PKG_NAME"));
    for group in fs::read_dir("cases")? {
        let group = group?.path();
        fs::create_dir_all(project.join(&group))?;
        for file in fs::read_dir(&group)? {
            let file = file?.path();
            if file.extension().is_some_and(|ending| ending == "psi") {
                fs::copy(&file, project.join(&file))?;
            }
        }
    }
    Ok(())
}
