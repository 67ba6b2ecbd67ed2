//! Fits a style's mist to the engine's fog, and a level's own fog to the time of day.

use glam::{DVec3, FloatExt};
use sky::{Lighting, Mist, SkyFog, smoothstep};

/// The horizon's strongest channel under Earth's clear, high sun.
const NOON_HORIZON: f64 = 0.7;
/// Up to this density, a fog is only a haze.
const HAZE_PER_METRE: f32 = 0.001;
/// The engine's default density, which leaves the sky clear, and one that hides it.
const THIN_PER_METRE: f32 = 0.01;
const THICK_PER_METRE: f32 = 0.04;
/// As the author's share goes from this value to 1 (the engine's default), the fog's density
/// decides more and more how much of the sky is hidden.
const HIGHEST_PLAIN_SKY_SHARE: f32 = 0.8;

/// A level's own fog hides the sky up to this sine at least, so that fogged land has no edge.
const HORIZON_SINE: f32 = 0.025;
/// From above, low ground is typically seen at a slant with this sine.
const SLANT_SINE: f32 = 0.15;
/// An eye is wholly inside the mist at this depth.
const MIST_EDGE_METRES: f32 = 5.0;
/// The weather's fog is a layer of this depth on the ground, or deeper if it is thin.
pub(crate) const WEATHER_LAYER_METRES: f32 = 7.0;
/// A thin layer is deep enough to have this optical depth, straight down.
const LEAST_WEATHER_DEPTH: f32 = 0.1;
/// From high above, the fog veils the whole picture and not only its distance, so less is drawn.
const HIGH_EYE_SHARE: f32 = 0.55;

/// A mist as the engine can draw it for one eye.
///
/// The engine's height fog ignores distance, so from inside it would hide the player's own feet.
/// It gives way to plain fog as the eye sinks in.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SeenMist {
    /// The top of the height fog.
    pub top_metres: f32,
    /// The density of the height fog.
    pub per_metre_of_depth: f32,
    /// What is added to the density of the plain fog.
    pub per_metre_of_distance: f32,
}

impl SeenMist {
    /// `eye_metres` is the camera's Y.
    pub fn new(Mist { top_metres, density_per_metre }: Mist, eye_metres: f32) -> Self {
        let inside = smoothstep(0.0, MIST_EDGE_METRES, top_metres - eye_metres);
        if density_per_metre == 0.0 || inside == 1.0 {
            return Self { per_metre_of_distance: density_per_metre, ..Self::default() };
        }
        Self {
            top_metres: top_metres.min(eye_metres),
            per_metre_of_depth: density_per_metre * (1.0 - inside) / SLANT_SINE,
            per_metre_of_distance: density_per_metre * inside * inside,
        }
    }
}

/// The share of the weather's fog that is drawn for an eye so high above the ground.
///
/// From above the layer, only this share of each line of sight to the ground runs through it. So
/// the ground is as clear from any height, and a walker is still in the thick of it.
pub fn weather_share(weather_per_metre: f32, metres_above_ground: f32) -> f32 {
    let layer_metres = (LEAST_WEATHER_DEPTH / weather_per_metre).max(WEATHER_LAYER_METRES);
    let in_layer = (layer_metres / metres_above_ground).min(1.0);
    in_layer * HIGH_EYE_SHARE.lerp(1.0, in_layer * in_layer)
}

/// The [`SkyFog::top_sine`] of a level's own fog. Above it, [`share_of_sky`] applies.
pub fn top_sine(authored_share: f32, extinction_per_metre: f32) -> f32 {
    SkyFog::top_sine_for(extinction_per_metre).min(HORIZON_SINE) * authored_share.clamp(0.0, 1.0)
}

/// How far an added fog hides a sky that isn't the addon's. The engine covers that evenly.
pub fn share_of_kept_sky(added_per_metre: f32) -> f32 {
    1.0 - (-3.0 * SkyFog::top_sine_for(added_per_metre)).exp()
}

/// The colour for a level's own fog whose author has chosen none. A thin one is a blue haze.
pub fn unchosen_color(extinction_per_metre: f32, lighting: &Lighting) -> DVec3 {
    let thickness = smoothstep(HAZE_PER_METRE, THIN_PER_METRE, extinction_per_metre);
    lighting.palette.fog.lerp(lighting.palette.thick_fog, thickness.into())
}

/// What a fog that has the `authored` colour by day looks like now.
pub fn color(authored: DVec3, lighting: &Lighting) -> DVec3 {
    let lit = authored * (lighting.palette.horizon / NOON_HORIZON).min(DVec3::ONE);
    let outdoors = lit.lerp(authored, lighting.day_share);
    outdoors.lerp(authored * lighting.palette.indoor_ambient, lighting.indoor_blend)
}

/// How far a fog hides the addon's sky. The engine would cover the sky with one colour, even in
/// thin fog.
pub fn share_of_sky(authored_share: f32, extinction_per_metre: f32) -> f32 {
    let thickness = smoothstep(THIN_PER_METRE, THICK_PER_METRE, extinction_per_metre);
    authored_share * 1.0.lerp(thickness, smoothstep(HIGHEST_PLAIN_SKY_SHARE, 1.0, authored_share))
}
