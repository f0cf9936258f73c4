//! PHP objects that wrap a C pointer.

pub mod argument;
pub mod class;
pub mod handle;
pub mod handlers;
mod header;
pub mod keep;
pub mod lifetime;
mod loan;
pub mod new;
pub mod orphans;
pub mod take;
