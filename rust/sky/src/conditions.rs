//! What the sky's colours depend on, apart from the style.

/// The corona and the light from beyond the moon's shadow: about 5 lux under a high sun.
pub(crate) const TOTALITY_SHARE: f32 = 4.5e-5;

/// The sun's altitude is its true one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Conditions {
    pub sun_degrees: f32,
    pub moon_degrees: f32,
    /// As a share of a full moon's.
    pub moonlight: f32,
    pub uncovered_sun: f32,
    pub overcast: f32,
    pub night_brightness: f32,
}
