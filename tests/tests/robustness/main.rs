//! Nothing that a script does crashes PHP or leaks. The fixtures and scripts are in `tests/robustness`.
//!
//! `PSI_TEST_REQUESTS` sets how many requests php-fpm serves, and `PSI_TEST_SEED` the arbitrary values.

mod fastcgi;
mod faults;
mod fpm;
mod loading;
mod musl;
mod persistent;
mod saved_files;
mod server;
mod threads;
mod values;

use std::path::PathBuf;
use std::sync::LazyLock;

use psi_tests::{Crate, Extension, Php, tests_folder};

static STRESS: LazyLock<Extension> =
    LazyLock::new(|| Crate::from_folder("stress", tests_folder("robustness/stress")).c_library("tally").build());

/// PHP with the fixture, and so little memory that running out of it is quick.
fn php() -> Php {
    // Where valgrind's flavour turns PHP's allocator off, this one still has a limit and frees after a fatal error.
    let php = Php::with(&STRESS).env("USE_TRACKED_ALLOC", "1");
    ["memory_limit=8388608", "display_errors=1", "html_errors=0", "log_errors=0"].into_iter().fold(php, Php::ini)
}

fn script(name: &str) -> PathBuf {
    tests_folder("robustness/scripts").join(name)
}

fn number_from(variable: &str, default: usize) -> usize {
    std::env::var(variable).map_or(default, |text| text.parse().unwrap_or_else(|_| panic!("{variable} is no number")))
}

#[test]
fn scripts_that_try_the_limits() {
    php().run_phpt_in_every_mode(tests_folder("robustness/phpt"));
}
