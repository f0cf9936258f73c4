//! Builds extensions as a user would, and tests them from PHP.
//!
//! ```ignore
//! let extension = Crate::from_folder("fixture", tests_folder("fixture")).c_library("c/fixture.c").build();
//! assert_eq!(Php::with(&extension).run("echo fixture\\add(1, 2);"), "3");
//! Php::with(&extension).run_phpt_in_every_mode(tests_folder("phpt"));
//! ```
//!
//! | Variable | Meaning |
//! |---|---|
//! | `PHP`, `PHP_CONFIG`, `LIBCLANG_PATH` | The flavour to test. Each has a target folder of its own. |
//! | `PSI_TEST_TARGET`, `PSI_TEST_RUST` | The target to cross-compile for, and the prefix of a Rust that has it. |
//! | `PSI_TEST_WRAP` | Words to put before PHP. Exit status 99 fails, as in `valgrind -q --error-exitcode=99`. |
//! | `PSI_TEST_ENGINES` | Some of `interpreter opcache jit`, for a PHP that lacks opcache or is slow. |
//! | `PSI_TEST_PHPT` | Runs only the `.phpt` files whose paths contain this. To match none fails. |
//! | `PSI_TEST_PHPT_RECEIPT` | Set by `./dev`: a file to create once `PSI_TEST_PHPT` has let a `.phpt` file run. |
//! | `PSI_TEST_SEED` | Another seed for the generated struct layouts and bodies. |

#![forbid(unsafe_code)]

mod command;
mod engine;
mod flavour;
mod folders;
mod php;
mod phpt_filter;
mod random;
mod skip;
mod user_crate;

pub use command::{Verdict, assert_contains};
pub use engine::Engine;
pub use flavour::{FLAVOUR, Flavour};
pub use folders::{tests_folder, workspace};
pub use php::Php;
pub use random::Random;
pub use skip::announce_skip;
pub use user_crate::{Crate, Extension};
