//! Objects with state.

mod construct;
mod members;
mod ownership;
mod stored;
