//! Exceptions and fatal errors: raising them, saying who is to blame, and holding them back while C is running.

pub mod attention;
pub mod place;
pub mod throw;
pub mod unwind;
pub mod watch;
