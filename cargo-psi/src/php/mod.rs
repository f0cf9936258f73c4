//! The PHP to build for and to run.

mod describe;
pub mod ini;
mod installation;
mod loading;

pub use describe::Description;
pub use installation::Php;
