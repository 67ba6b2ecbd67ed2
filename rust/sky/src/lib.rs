//! The sky's light: atmosphere, exposure, clouds and stars, as plain data for an engine.
//!
//! One model gives the drawn sky, the lights, the ambient light and the fog, so they agree.
//! Positions come in as `f64`. Colours and tables are `f32`, as the shaders are.

mod air_tables;
mod atmosphere;
mod bodies;
mod body;
mod circumstances;
mod cloud_shade;
mod clouds;
mod color;
mod discs;
mod dome;
mod dome_grid;
mod exposure;
mod fog;
mod frame;
mod frame_worker;
mod lighting;
mod look;
mod maths;
mod moons;
mod settings;
mod shooting_stars;
mod sky;
mod stars;
mod style;
mod style_blend;
mod style_layer;
mod style_mix;
mod style_resets;
mod style_stack;
pub mod textures;
mod worker;

pub use air_tables::prepare_earths_air;
pub use atmosphere::Air;
pub use bodies::{Bodies, LunarEclipse, StarField};
pub use body::Body;
pub use cloud_shade::CloudShade;
pub use clouds::{Drift, REPEAT_KM};
pub use color::{LUMINANCE_WEIGHTS, smoothstep};
pub use dome::Dome;
pub use fog::{Mist, SkyFog};
pub use frame::Frame;
pub use frame::change::Change;
pub use lighting::{Beam, Lighting, Palette, daylight};
pub use moons::{InventedMoon, MOST_DRAWN_MOONS, Moons};
pub use settings::{ViewSettings, Weather};
pub use sky::{SeenSky, Sky};
pub use stars::{STAR_MAP_SIZE, star_map};
pub use style::{Ramp, Style, TextureId};
pub use style_layer::StyleLayer;
pub use style_resets::Resets;
pub use style_stack::Viewpoint;
