//! The conversions between PHP and C, a file for each kind.

mod array;
mod callback;
mod case;
mod custom;
mod handle;
mod initializer;
mod literal;
mod members;
mod output;
mod output_array;
mod php;
mod rules;
mod scratch;
mod stream;
mod text;
mod value;
mod vector;
mod want;

pub use callback::CAST_CALLBACK;
pub use want::Want;
