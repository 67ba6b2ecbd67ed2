//! Exposure: turns the atmosphere's light into colours for a screen.
//!
//! The light changes by eight powers of ten over a day, but the Mobile renderer's buffers hold only
//! three. So the picture's brightness is the true light raised to a small power, much as the eye
//! sees it. Everything that the sun lights uses that same scale.

use glam::Vec3;

use crate::Style;
use crate::atmosphere::Atmosphere;
use crate::circumstances::{Circumstances, TOTALITY_SHARE};
use crate::color::{hue, smoothstep};

/// Earth's sky on level ground under a high sun, as a share of the light above the air.
const NOON_SKY_IRRADIANCE: f32 = 0.085;
/// The picture's brightness is the true light raised to this power.
const ADAPTATION: f32 = 0.22;

/// The one scale for the sky and for all that the sun lights.
pub(crate) struct SunExposure<'a> {
    atmosphere: &'a Atmosphere,
    sun_degrees: f32,
    tint: Vec3,
    /// How bright the sky is drawn, where Earth's noon is 1.
    pub level: f32,
    /// What a beam is multiplied by.
    gain: f32,
}

impl<'a> SunExposure<'a> {
    pub fn new(style: &Style, atmosphere: &'a Atmosphere, at: &Circumstances) -> Self {
        let irradiance = atmosphere.sky_irradiance(at.sun_degrees) / NOON_SKY_IRRADIANCE;
        let seen = irradiance * at.uncovered_sun.max(TOTALITY_SHARE);
        let level = seen.powf(ADAPTATION).min(1.25) * smoothstep(-19.0, -13.0, at.sun_degrees);
        let gain = level / irradiance * at.uncovered_sun.powf(0.25);
        Self {
            atmosphere,
            sun_degrees: at.sun_degrees,
            tint: style.sun_ramp.at(at.sun_degrees) * style.twilight_tint(at),
            level,
            gain,
        }
    }

    /// The sunlight at a height where the sun is `lead_degrees` higher than from the ground.
    pub fn beam(&self, lead_degrees: f32) -> Vec3 {
        let lift_degrees = 0.7 * lead_degrees * smoothstep(10.0, -3.0, self.sun_degrees);
        let beam = self.atmosphere.clarity(self.sun_degrees + lift_degrees);
        let strength = 1.6 * beam.max_element() * self.gain;
        // A low sun is many times brighter than its sky. Limit the energy, and keep the hue.
        let energy = 1.1 * strength / (1.0 + strength.powi(3)).cbrt();
        hue(beam).powf(0.85)
            * Vec3::ONE.lerp(Vec3::new(1.0, 0.86, 1.0), smoothstep(10.0, 0.0, self.sun_degrees))
            * energy
            * self.tint
    }

    /// The colour of the sun's disc: very bright white by day, and dull red at the horizon.
    pub fn disc(&self) -> Vec3 {
        let beam = self.atmosphere.clarity(self.sun_degrees);
        let hue = hue(beam).powf(1.25).max(Vec3::Z * 0.5 * hue(beam).y.powf(1.6));
        hue * (1.0 + 30.0 * beam.max_element().powf(0.75)) * self.tint
    }
}
