//! Libraries, and the C that Rust cannot do without.
//!
//! A missing symbol does not fail the link of a `cdylib`; PHP would fail at load. So a small library with the same
//! needs is linked here, strictly.

mod assembly;
mod blame;
mod cc;
mod definitions;
mod input;
mod job;
mod layouts;
mod library;
mod optional;
mod packages;
mod shared_object;
mod shim;
mod stand_in;
mod usage;

pub use cc::Link;
pub use input::is_part_of_libc;
pub use job::{Job, Linked, Report};
pub use library::{Libraries, lacking};
pub use optional::Optional;
pub use packages::Packages;
pub use shared_object::SharedObject;
pub use shim::symbol as shim_symbol;
