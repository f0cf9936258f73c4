//! What extensions do once PHP has loaded them. One binary, so that the fixture is built once.

mod advice;
mod bodies;
mod documentation;
mod examples;
mod frameless;
mod from_git;
mod language;
mod layouts;
mod linking;
mod module;
mod optimizer;
mod rebuild;

use std::sync::LazyLock;

use psi_tests::{Crate, Extension, tests_folder};

static FIXTURE: LazyLock<Extension> =
    LazyLock::new(|| Crate::from_folder("fixture", tests_folder("fixture")).c_library("sample").build());
