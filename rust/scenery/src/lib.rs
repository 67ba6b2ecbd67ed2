//! The sky and the light that one view shows, as plain data for an engine.
//!
//! `cycle` holds the game's time, place and weather. This crate works out the sky and the light for
//! them, fits them to a level that an author has built, and limits how fast the picture may change.
//! Colours are linear RGB.
//!
//! ```
//! use scenery::{Needs, SkyView};
//!
//! let (mut cycle, mut view) = (cycle::Cycle::default(), SkyView::default());
//! cycle.set_time_of_day(23.0)?;
//! let lighting = view.scenery(&cycle, Needs::default()).lighting;
//! assert!(lighting.sun.energy == 0.0 && lighting.moon.energy > 0.0);
//! # Ok::<(), cycle::Refusal>(())
//! ```

mod aim;
mod ambient;
mod backdrop;
pub mod baked_light;
mod bodies;
mod canvas_light;
pub mod drop_shadows;
mod flashes;
mod fog;
pub mod indoors;
mod interpolator;
mod interval;
pub mod kept_sky;
#[cfg(test)]
mod level_tests;
mod maths;
mod moons;
mod outdoors;
mod pacing;
pub mod plan;
mod probes;
mod scenery;
mod side_view;
mod sky_view;
mod updates;
mod volumes;
mod weather;
pub mod weather_display;

pub use canvas_light::CanvasLight;
pub use flashes::{FlashGuard, Timing};
pub use interpolator::SceneryInterpolator;
pub use outdoors::Outdoors;
pub use pacing::{Due, Pacing};
pub use probes::{ProbeLight, ProbeOrder, ProbeSchedule};
pub use scenery::{Needs, Scenery};
pub use side_view::SideView;
pub use sky_view::{SceneryKey, SkyView, check_style};
pub use updates::{EDIT_NOTICE_TICKS, TweenWatch, Update, UpdateTimer};
pub use volumes::*;
