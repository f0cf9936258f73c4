//! Rewrites of the syntax tree, which leave two forms of body for lowering: `do { … }`, and actions around one call.

mod conventions;
pub mod ext_psi;
mod ordered;
mod private;
mod property;
pub mod rules;
mod state;
mod unordered;

pub use conventions::functions_of;
pub use ordered::{Action, Let, LetId, Ordered};
pub use private::private_body;
pub use property::hooks;
pub use state::{resolved, resolved_block};
pub use unordered::order;
