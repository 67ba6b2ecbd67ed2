//! The weather of one moment, as a game reads it.

use glam::Vec2;

use crate::air::Air;
use crate::kind::Kind;
use crate::maths::lerp;
use crate::temperature::snow_share;

/// How far one can see with no fog, rain or snow.
pub const CLEAR_VISIBILITY_METRES: f32 = 30_000.0;
/// The natural logarithm of the visibility in the thickest fog, 100 metres, as a share of that.
const THICKEST_FOG_LOGARITHM: f32 = -5.704;

/// The weather of one moment.
///
/// ```
/// let conditions = weather::Forecaster::example().conditions(clock::Instant::EPOCH, &[]);
/// assert!(conditions.visibility_metres <= weather::CLEAR_VISIBILITY_METRES);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Conditions {
    /// The one word that describes this weather best.
    pub kind: Kind,
    /// The share of the sky that clouds cover, from 0 to 1.
    pub cloud_cover: f32,
    /// The temperature of the air.
    pub temperature_celsius: f32,
    /// The rain and the melted snow that fall in one hour of the game's calendar.
    pub precipitation_mm_per_hour: f32,
    /// The share of the precipitation that is snow. It depends on the temperature alone, so it has
    /// a value in dry weather too.
    pub snow_share: f32,
    /// The wind's velocity, gusts included. X points east and Y south.
    pub wind_metres_per_second: Vec2,
    /// How far one can see.
    pub visibility_metres: f32,
    /// How wet open ground is, from 0 to 1.
    pub wetness: f32,
    /// How deep the snow lies on open ground.
    pub snow_depth_metres: f32,
    /// From 0 to 1 as a thunderstorm builds, which starts some hours before its rain.
    pub storminess: f32,
    /// The precipitation in a 24th of a day. Unlike `precipitation_mm_per_hour`, it doesn't depend
    /// on how many hours the calendar has, so it tells how heavy the rain looks.
    pub intensity_mm_per_hour: f32,
}

impl Conditions {
    /// These conditions at a `share` of 0, and `other` at 1.
    pub fn toward(self, other: Self, share: f32) -> Self {
        let mix = |value: fn(&Self) -> f32| lerp(value(&self), value(&other), share);
        Self {
            kind: if share < 0.5 { self.kind } else { other.kind },
            cloud_cover: mix(|it| it.cloud_cover),
            temperature_celsius: mix(|it| it.temperature_celsius),
            precipitation_mm_per_hour: mix(|it| it.precipitation_mm_per_hour),
            snow_share: snow_share(mix(|it| it.temperature_celsius)),
            wind_metres_per_second: self.wind_metres_per_second * (1.0 - share)
                + other.wind_metres_per_second * share,
            visibility_metres: 1.0 / mix(|it| 1.0 / it.visibility_metres),
            wetness: mix(|it| it.wetness),
            snow_depth_metres: mix(|it| it.snow_depth_metres),
            storminess: mix(|it| it.storminess),
            intensity_mm_per_hour: mix(|it| it.intensity_mm_per_hour),
        }
    }
}

pub(crate) fn visibility_metres(air: &Air) -> f32 {
    let in_fog = CLEAR_VISIBILITY_METRES * libm::expf(THICKEST_FOG_LOGARITHM * air.fog);
    // The first few drops or flakes hide almost nothing.
    let mm = air.mm_per_hour * air.mm_per_hour / (air.mm_per_hour + 0.3);
    // At 1 mm an hour, one sees about 10 km through rain and 1 km through snow.
    let (in_rain, in_snow) = (10_000.0 + 2200.0 * mm, 650.0 + 300.0 * mm);
    let per_metre = mm / in_rain * libm::powf(in_rain / in_snow, snow_share(air.celsius));
    in_fog / (1.0 + in_fog * per_metre)
}
