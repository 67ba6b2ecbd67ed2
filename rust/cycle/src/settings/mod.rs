//! What an author or a game chooses, grouped by meaning.
//!
//! These types are not saved or sent as they are. `save` and `wire` have their own types for that.

mod clouds;
mod flow;
mod game;
mod moon;
mod place;
mod sharing;

pub(crate) use clouds::CloudPattern;
pub use clouds::{CloudSettings, Wind};
pub use flow::Flow;
pub(crate) use game::GameSettings;
pub use moon::MoonSettings;
pub use place::Place;
pub use sharing::Sharing;
