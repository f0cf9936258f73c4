//! From PHP's call to an impl's body.
//!
//! A handler guards the argument count and the type tags, and then runs the body straight on the call frame. When a
//! guard fails it leaves by a side exit, which converts the arguments as a built-in would and enters it again.

mod frame;
mod frameless;
mod handler;
mod side_exit;
mod signature;

pub use frame::Frame;
pub use handler::{Function, Impl};
pub use signature::{Parameter, Passing, Returns, Signature, Type};
