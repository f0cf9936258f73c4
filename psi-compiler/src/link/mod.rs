//! Libraries, and the C that Rust cannot do without.
//!
//! A missing symbol does not fail the link of a `cdylib`; PHP would fail at load. So a small library with the same
//! needs is linked here, strictly.

mod assembly;
mod cc;
mod job;
mod layouts;
mod library;
mod packages;
mod shim;

pub use cc::Link;
pub use job::{Job, Linked, Report};
pub use library::{Libraries, lacking};
pub use packages::Packages;
pub use shim::symbol as shim_symbol;
