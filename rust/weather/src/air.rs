//! The state of the air at one moment, and the kind of weather that it makes.

use crate::kind::Kind;
use crate::temperature::snow_share;

/// Less than this is not noticed.
const LEAST_MM_PER_HOUR: f32 = 0.05;
/// The [`Air::fog`] in which one can see a kilometre.
const LEAST_FOG: f32 = 0.6;
/// Sleet with this share of snow counts as snow.
pub const LEAST_SNOW_SHARE: f32 = 0.5;
const LEAST_STORM: f32 = 0.9;
const LEAST_OVERCAST: f32 = 0.8;
const LEAST_CLOUDY: f32 = 0.35;

#[derive(Clone, Copy, Debug)]
pub struct Air {
    pub celsius: f32,
    pub mm_per_hour: f32,
    pub cover: f32,
    /// From 0 to 1 as rain draws near. It raises the wind.
    pub front: f32,
    /// From 0 to 1 as a thunderstorm builds.
    pub storm: f32,
    /// The logarithm of the visibility, from 0 for clear air to 1 for the thickest fog.
    pub fog: f32,
}

impl Air {
    pub fn kind(&self) -> Kind {
        let is_wet = self.mm_per_hour >= LEAST_MM_PER_HOUR;
        match () {
            _ if is_wet && snow_share(self.celsius) >= LEAST_SNOW_SHARE => Kind::Snow,
            _ if is_wet && self.storm >= LEAST_STORM => Kind::Storm,
            _ if is_wet => Kind::Rain,
            _ if self.fog >= LEAST_FOG => Kind::Fog,
            _ if self.cover >= LEAST_OVERCAST => Kind::Overcast,
            _ if self.cover >= LEAST_CLOUDY => Kind::Cloudy,
            _ => Kind::Clear,
        }
    }
}
