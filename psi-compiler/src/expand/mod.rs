//! Rewrites of the syntax tree, which leave one form of body for lowering: the ordered one.

pub mod ext_psi;
mod ordered;
mod private;
mod property;
mod state;
mod unordered;

pub use ordered::{Action, Let, LetId, Ordered};
pub use private::private_body;
pub use property::hooks;
pub use state::{resolved, resolved_block};
pub use unordered::order;
