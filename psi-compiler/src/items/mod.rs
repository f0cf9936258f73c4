//! Checking all that is no body: signatures, classes, constants and imports, and what they need of C.

mod callee;
mod case_names;
mod checker;
mod class;
mod class_constant;
mod constant;
mod conventions;
mod enums;
mod externs;
mod host;
mod import;
mod inheritance;
mod interfaces;
mod members;
mod php_callee;
mod php_spellings;
mod pointers;
mod private;
mod property;
mod signature;
mod transfers;
mod type_pattern;
mod types;
mod vector;

pub use callee::{Callee, Slot};
pub use checker::{Broken, Check, Checked, Conversion, Items, Outcome, Private, Stop, StoredParameter};
pub use conventions::Applied;
pub use host::{HOST, check_function_name};
pub use type_pattern::TypePattern;
