//! The light of a world that has places indoors, which the engine darkens pixel by pixel.

use glam::DVec3;
use sky::{Beam, Lighting};

use crate::maths::luminance;
use crate::scenery::Scenery;

/// The light indoors: the style's `color`, but never brighter than the shade `outside`. A cave
/// would otherwise glow at night.
pub fn light(color: DVec3, outside: DVec3) -> DVec3 {
    color * (luminance(outside) / luminance(color)).min(1.0)
}

/// The part of a beam that casts a full shadow. The rest, which clouds have scattered, would shine
/// through a roof.
#[inline]
pub fn unscattered(beam: Beam) -> Beam {
    Beam { energy: beam.energy * beam.shadow_opacity, shadow_opacity: 1.0, ..beam }
}

/// Gives the ambient light what [`unscattered`] takes from the beam.
pub fn add_scattered_light(scenery: &Scenery, lighting: &mut Lighting) {
    let (beam, direction) = scenery.main_light();
    // What level ground got of it, or under a low sun the mean over all directions.
    let facing = direction.y.max(0.25);
    let scattered = beam.color * beam.energy * (1.0 - beam.shadow_opacity) * facing;
    let palette = &mut lighting.palette;
    palette.ambient += scattered;
    palette.ambient_fill += scattered / (1.0 - palette.sky_share);
}

/// The Compatibility renderer gives a probe only the sky's share of the ambient light, and keeps
/// the rest from `outside`. This colour, which may be negative, makes the sum `wanted`.
pub fn probe_color_for_compatibility(wanted: DVec3, outside: DVec3, sky_share: f64) -> DVec3 {
    (wanted - outside * (1.0 - sky_share)) / sky_share
}
