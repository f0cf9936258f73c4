//! From PHP's call to an impl's body.
//!
//! A handler guards the argument count and the type tags, and then runs the body straight on the call frame. When a
//! guard fails it leaves by a side exit, which converts the arguments as a built-in would and enters it again.

pub(crate) mod arginfo;
pub mod frame;
mod frameless;
pub mod function;
pub mod handler;
pub mod identity;
mod parameter;
mod reference;
mod side_exit;
pub mod signature;
mod typed;
