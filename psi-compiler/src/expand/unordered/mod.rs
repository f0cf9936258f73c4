//! The forms `=> …` and `{ … }`, whose statements run in a fixed order however they are written.

mod head;
mod lets;
mod order;

pub use order::order;
