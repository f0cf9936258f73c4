//! PHP values on their way to C, and C values on their way to PHP.

pub mod array;
mod bulk;
pub mod cases;
pub mod entries;
pub mod input;
pub mod long_double;
pub mod memo;
pub mod number;
pub mod opaque;
pub mod out;
pub mod out_array;
pub mod rust;
pub mod stream;
pub mod text;
pub mod values;
pub mod variadic;
pub mod wide;
