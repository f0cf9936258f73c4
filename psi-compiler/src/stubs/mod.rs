//! A block as PHP declarations, for editors and static analysers.

mod declarations;
mod inputs;
mod outputs;
mod tags;

pub use declarations::render;
