//! How lightmaps and the engine's global illumination follow the day.
//!
//! Like reflection probes, both replace the ambient light, so surfaces that they cover don't get
//! the night's minimum light. Fill lights, which cast no shadows, give them that light instead.

use std::f64::consts::TAU;

use glam::{DVec3, FloatExt};
use sky::Lighting;

use crate::ambient::NOON_AMBIENT;
use crate::maths::luminance;

/// Much of a bake is direct sunlight. These shares are left without it, if the sky is equally
/// bright.
const SUNSET_SHARE: f64 = 0.3;
const OVERCAST_SHARE: f64 = 0.7;
/// High enough to light floors best, and low enough to reach every wall.
const FILL_ALTITUDE_DEGREES: f64 = 25.0;

/// How many fill lights there are, and where.
///
/// ```
/// let lights: Vec<_> = scenery::baked_light::Fill::AllRound.directions().collect();
/// let wall_normal = glam::DVec3::NEG_X;
/// assert!(lights.iter().any(|toward_light| toward_light.dot(wall_normal) > 0.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fill {
    /// Two lights, which cost less. With probes, a wall that they miss still gets light from the
    /// ground.
    Pair,
    /// Three lights, which reach every wall.
    AllRound,
}

impl Fill {
    /// Unit vectors toward the lights.
    pub fn directions(self) -> impl Iterator<Item = DVec3> {
        // Off the axes, so that the walls of a box each get a different light.
        let turns: &[f64] = match self {
            Self::Pair => &[0.1, 0.6],
            Self::AllRound => &[0.04, 0.37, 0.71],
        };
        let (up, level) = FILL_ALTITUDE_DEGREES.to_radians().sin_cos();
        turns.iter().map(move |turn| {
            let (x, z) = (turn * TAU).sin_cos();
            DVec3::new(level * x, up, level * z)
        })
    }
}

/// Removes the night's minimum light from the ambient light, and returns the light that each fill
/// must give instead. Level ground gets as much as before. By day and indoors the fills are black.
pub fn move_ambient_to_fills(lighting: &mut Lighting, fill: Fill) -> DVec3 {
    let moved = filled(lighting);
    let on_ground: f64 = fill.directions().map(|direction| direction.y).sum();
    let palette = &mut lighting.palette;
    palette.ambient = (palette.ambient - moved).max(DVec3::ZERO);
    // The fills give the night its shapes, so the sky's glow needn't.
    let from_fill = moved - std::mem::take(&mut palette.night_glow);
    palette.ambient_fill =
        (palette.ambient_fill - from_fill / (1.0 - palette.sky_share)).max(DVec3::ZERO);
    moved / on_ground
}

/// The factor for light that was baked by day. It is 1 under a high sun, and indoors.
pub fn lightmap_share(lighting: &Lighting) -> f64 {
    let palette = &lighting.palette;
    let by_sky = (luminance(palette.ambient - filled(lighting)) / NOON_AMBIENT).clamp(0.0, 1.0);
    let of_bake = SUNSET_SHARE.lerp(OVERCAST_SHARE, lighting.high_sun_share);
    let outdoors = (by_sky * of_bake).lerp(1.0, lighting.day_share);
    outdoors.lerp(1.0, lighting.indoor_blend).max(1e-4)
}

/// The factor for a directional light other than the sun and the moon, which was set up for the
/// day. It is 1 under a high sun and indoors, and 0 at night.
pub fn other_light_share(lighting: &Lighting) -> f64 {
    lightmap_share(lighting) * lighting.daylight.lerp(1.0, lighting.indoor_blend)
}

fn filled(lighting: &Lighting) -> DVec3 {
    lighting.palette.least_ambient * (1.0 - lighting.daylight) * (1.0 - lighting.indoor_blend)
}
