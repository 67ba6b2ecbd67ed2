//! Fits a fog that the level's author has set to the time of day.

use glam::{DVec3, FloatExt};
use sky::Lighting;

use crate::maths::smoothstep;

/// The horizon's strongest channel under Earth's clear, high sun.
const NOON_HORIZON: f64 = 0.7;
/// The engine's default density, which leaves the sky clear, and one that hides it.
const THIN_PER_METRE: f64 = 0.01;
const THICK_PER_METRE: f64 = 0.04;
/// As the author's share goes from this value to 1 (the engine's default), the fog's density
/// decides more and more how much of the sky is hidden.
const HIGHEST_PLAIN_SKY_SHARE: f64 = 0.8;

/// What a fog that has the `authored` colour by day looks like now.
pub fn color(authored: DVec3, lighting: &Lighting) -> DVec3 {
    let lit = authored * (lighting.palette.horizon / NOON_HORIZON).min(DVec3::ONE);
    let outdoors = lit.lerp(authored, lighting.day_share);
    outdoors.lerp(authored * lighting.palette.indoor_ambient, lighting.indoor_blend)
}

/// How far a fog hides the addon's sky. The engine would cover the sky with one colour, even in
/// thin fog.
pub fn share_of_sky(authored_share: f64, extinction_per_metre: f64) -> f64 {
    let thickness = smoothstep(THIN_PER_METRE, THICK_PER_METRE, extinction_per_metre);
    authored_share * 1.0.lerp(thickness, smoothstep(HIGHEST_PLAIN_SKY_SHARE, 1.0, authored_share))
}
