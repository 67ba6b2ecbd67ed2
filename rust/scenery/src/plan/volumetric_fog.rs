//! A level's volumetric fog, which only Forward+ draws.

use glam::DVec3;
use sky::Lighting;

use super::color::Srgba;
use crate::fog;

/// The share of the weather's fog that is drawn as volumetric fog, in which lamps have beams.
const WEATHER_SHARE: f32 = 0.3;

/// The values of an environment's `volumetric_fog_*` properties.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct VolumetricFog {
    /// `volumetric_fog_density`.
    pub density: f32,
    /// `volumetric_fog_emission`.
    pub emission: Srgba,
    /// `volumetric_fog_emission_energy`.
    pub emission_energy: f32,
    /// `volumetric_fog_length`.
    pub length_metres: f32,
}

impl VolumetricFog {
    /// The author's fog in this light, with its share of the weather's.
    ///
    /// Its emission stands for daylight, as a plain fog's colour does. The engine already lights
    /// the rest of it with the sun and the moon.
    pub(super) fn in_weather(self, weather_per_metre: f32, lighting: &Lighting) -> Self {
        let authored: DVec3 = self.emission.to_linear().into();
        let (lit, added) = (fog::color(authored, lighting), WEATHER_SHARE * weather_per_metre);
        if added == 0.0 {
            // Converting the author's colour to linear and back would round it.
            let emission = if lit == authored { self.emission } else { Srgba::from_linear(lit) };
            return Self { emission, ..self };
        }
        let (density, emission_energy) = (self.density + added, self.emission_energy.max(1.0));
        let light = (lit * f64::from(self.emission_energy))
            .lerp(lighting.palette.thick_fog, f64::from(added / density));
        let emission = Srgba::from_linear(light / f64::from(emission_energy));
        Self { density, emission, emission_energy, ..self }
    }

    /// What the plain fog gives up for that share. Volumetric fog ends at its length, so the two
    /// add up to the weather's fog at the distance where that hides two thirds.
    pub(super) fn relieved_per_metre(&self, weather_per_metre: f32) -> f32 {
        WEATHER_SHARE * weather_per_metre * (self.length_metres * weather_per_metre).min(1.0)
    }
}
