//! What an author or a game chooses, grouped by meaning.
//!
//! None of these is a format. What is saved is in `save`, and what is sent is in `wire`.

mod flow;
mod moon;
mod place;
mod weather;

pub use flow::Flow;
pub use moon::MoonSettings;
pub use place::Place;
pub use weather::{Weather, Wind};
