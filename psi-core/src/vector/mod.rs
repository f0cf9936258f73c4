//! What every vector class has: its methods, and its handlers for `[]`.

pub mod element;
pub mod handlers;
pub mod methods;
