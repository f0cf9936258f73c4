//! Checking all that is no body: signatures, classes, constants and imports, and what they need of C.

mod callee;
mod checker;
mod class;
mod constant;
mod externs;
mod host;
mod import;
mod members;
mod php_callee;
mod pointers;
mod private;
mod property;
mod signature;
mod transfers;

pub use callee::{Callee, Slot};
pub use checker::{Checked, Items, Outcome, Private, Stop, StoredParameter};
pub use host::check_function_name;
