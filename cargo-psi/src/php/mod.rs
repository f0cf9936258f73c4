//! The PHP to build for and to run.

mod describe;
pub mod ini;
mod installation;
mod loading;
mod reserved;

pub use describe::Description;
pub use installation::Php;
pub use reserved::{is_keyword, is_reserved_class_name};
