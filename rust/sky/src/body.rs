//! One disc in the sky.

use glam::DVec3;

use crate::color::smoothstep;

/// The true altitude at which a disc's upper edge is last seen.
pub(crate) const SETTING_DEGREES: f32 = -50.0 / 60.0;

/// The sun or the moon.
///
/// ```
/// let sun: sky::Body = sky::Bodies::under_sun(30.0).sun;
/// assert!((sun.direction.y - 0.5).abs() < 1e-9, "the sine of 30 degrees");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Body {
    /// The direction in which it appears, after the air bends its light.
    pub direction: DVec3,
    /// Its true altitude.
    pub altitude_degrees: f64,
    /// Its true angular radius.
    pub radius_radians: f64,
}

impl Body {
    /// The share of its disc above the horizon.
    pub(crate) fn risen(&self) -> f32 {
        smoothstep(SETTING_DEGREES, -0.3, self.altitude_degrees as f32)
    }
}
