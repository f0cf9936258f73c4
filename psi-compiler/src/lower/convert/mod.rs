//! The conversions between PHP and C, a file for each kind.

mod array;
mod callback;
mod handle;
mod initializer;
mod literal;
mod members;
mod output;
mod output_array;
mod php;
mod rules;
mod scratch;
mod text;
mod value;
mod want;

pub use want::Want;
