//! Memory that C gets pointers to, and how long it lasts.

pub mod latest;
pub mod raw;
pub mod request;
pub mod scope;
pub mod token;
pub mod writable;
