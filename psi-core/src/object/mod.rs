//! PHP objects that wrap a C pointer.

mod ancestry;
pub mod argument;
mod belongings;
pub mod class;
pub mod construct;
mod give;
pub mod handle;
pub mod handlers;
mod header;
pub mod holds;
pub mod home;
pub mod keep;
pub mod known;
pub mod lifetime;
mod loan;
pub mod members;
pub mod new;
pub mod orphans;
pub mod owner;
pub mod parked;
pub mod persistent;
pub mod remains;
pub mod request;
pub mod slot;
pub mod state;
pub mod table;
pub mod take;
