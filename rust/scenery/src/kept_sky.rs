//! How a sky that is a fixed picture of the day, such as a panorama, follows the hour.
//!
//! The engine can scale such a sky, and mix one flat colour into it through the fog.

use glam::{DVec3, FloatExt};
use sky::Lighting;

const NIGHT_ENERGY: f64 = 0.012;
/// The most of the picture that the flat colour takes.
const VEIL_SHARE: f64 = 0.45;

/// What to multiply the picture by: 1 by day.
pub fn energy(lighting: &Lighting) -> f64 {
    NIGHT_ENERGY.powf((1.0 - lighting.daylight).powi(2))
        * 0.6.lerp(1.0, lighting.high_sun_share.sqrt())
}

/// The colour to mix in, and its share, which is 0 under a high sun.
pub fn veil(lighting: &Lighting) -> (DVec3, f64) {
    let palette = &lighting.palette;
    let twilight = (2.0 * lighting.daylight).min(1.0);
    let sunset = palette.glow * palette.glow / palette.glow.max_element().max(f64::EPSILON);
    (
        palette.zenith.lerp(sunset * 0.8, twilight),
        VEIL_SHARE * (1.0 - lighting.high_sun_share.sqrt()),
    )
}
