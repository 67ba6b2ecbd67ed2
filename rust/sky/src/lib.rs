//! The sky's light: atmosphere, exposure, clouds and stars, as plain data for an engine.
//!
//! One model gives the drawn sky, the lights, the ambient light and the fog, so they agree.
//! Positions come in as `f64`. Colours and tables are `f32`, as the shaders are.

mod atmosphere;
mod bodies;
mod clouds;
mod color;
mod discs;
mod dome;
mod exposure;
mod frame;
mod lighting;
mod look;
mod sky;
mod stars;
mod style;
pub mod textures;
mod wardrobe;
mod worker;

pub use atmosphere::Air;
pub use bodies::{Backdrop, Bodies, Body, LunarEclipse};
pub use clouds::{Drift, REPEAT_KM};
pub use dome::Dome;
pub use frame::{Change, Frame};
pub use lighting::{Beam, Lighting, Palette, daylight};
pub use sky::{Sky, Weather};
pub use stars::{STAR_MAP_SIZE, star_map};
pub use style::{Ramp, Style};
