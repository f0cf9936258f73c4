//! C calling PHP.
//!
//! Generated code gives C a plain function, which looks for its callable and returns the `else` value if it finds
//! none, or if PHP may not run, or if the callable fails.

pub mod callable;
pub mod invocation;
pub mod site;
pub mod stored;
