//! Fits the light of a moment to a level that an author has built, as plain data for an engine.
//!
//! `cycle` says what is true for the game. This crate says what one view is shown: how baked
//! light, an author's fog and an author's sky follow the day, and how fast the picture may change.
//! Colours are linear RGB.

pub mod ambient;
pub mod backdrop;
pub mod baked_light;
mod flashes;
pub mod fog;
pub mod kept_sky;
mod maths;
mod probes;

pub use flashes::{FlashGuard, Timing};
pub use probes::{ProbeLight, ProbeOrder, ProbeSchedule};
