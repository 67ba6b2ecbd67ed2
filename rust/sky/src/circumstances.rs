//! What the sky's colours depend on, apart from the style.

/// The share of sunlight left in a total eclipse: about 5 lux under a high sun. It comes from the
/// corona, and from the sky outside the moon's shadow.
pub(crate) const TOTALITY_SHARE: f32 = 4.5e-5;

/// The sun's altitude here is the true one, without refraction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Circumstances {
    pub sun_degrees: f32,
    pub morning_share: f32,
    pub moon_degrees: f32,
    /// As a share of a full moon's.
    pub moonlight: f32,
    pub moon_tint: glam::Vec3,
    pub uncovered_sun: f32,
    pub overcast: f32,
    pub gloom: f32,
    /// The weather's.
    pub fog_per_metre: f32,
    pub snow_cover: f32,
    pub night_brightness: f32,
}
