//! What `#[psi_impl]` needs beyond plain values: the handles and callables that a Rust function can borrow.

pub mod callable;
pub mod handle;
