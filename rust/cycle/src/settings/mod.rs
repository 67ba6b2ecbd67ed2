//! What an author or a game chooses, grouped by meaning.
//!
//! These types are not stored as they are. A saved state and a message have their own types.

mod clouds;
mod flow;
mod game;
mod moon;
mod place;

pub use clouds::{CloudPattern, CloudSettings, Wind};
pub use flow::Flow;
pub(crate) use game::GameSettings;
pub use moon::MoonSettings;
pub use place::Place;
