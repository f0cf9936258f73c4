//! `#[psi_impl]`: a Rust function behind the same signatures, guards and handlers as an impl.

mod bind;
mod emit;
mod pairing;
mod tags;
mod types;

pub use bind::expand;
