//! The settings for how a sky looks. Colours are linear RGB.

use std::ops::RangeInclusive;

use glam::Vec3;

use crate::Air;
use crate::maths::split;

pub(crate) const EARTH_NIGHT_COLOR: Vec3 = Vec3::new(0.16, 0.35, 1.0);
const RAMP_SAMPLES: usize = 65;
/// A ramp runs from this many degrees below the horizon to the same number above.
const RAMP_DEGREES: f32 = 30.0;

/// A colour factor that follows the sun's altitude.
///
/// ```
/// let (mut sky, red) = (sky::Sky::default(), sky::Ramp::new(|_| glam::Vec3::X));
/// sky.alter_style(sky::Style { sun_ramp: red, ..Default::default() });
/// let lighting = sky.lighting(&sky::Bodies::under_sun(60.0), sky::Drift::default(), false);
/// assert_eq!(lighting.sun.color, glam::DVec3::X, "only red light is left");
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Ramp(pub(crate) [Vec3; RAMP_SAMPLES]);

impl Ramp {
    /// Changes nothing.
    pub const WHITE: Self = Self([Vec3::ONE; RAMP_SAMPLES]);

    /// `factor` is given 0 for a sun 30 degrees down, 0.5 for the horizon and 1 for 30 up.
    pub fn new(mut factor: impl FnMut(f32) -> Vec3) -> Self {
        Self(std::array::from_fn(|index| factor(index as f32 / (RAMP_SAMPLES - 1) as f32)))
    }

    pub(crate) fn at(&self, sun_degrees: f32) -> Vec3 {
        let (index, further) = split(0.5 + 0.5 * sun_degrees / RAMP_DEGREES, RAMP_SAMPLES);
        self.0[index].lerp(self.0[index + 1], further)
    }
}

/// The look of a sky.
///
/// ```
/// let mut sky = sky::Sky::default();
/// sky.alter_style(sky::Style { moon_energy: 0.0, ..Default::default() });
/// let night = sky.lighting(&sky::Bodies::under_sun(-40.0), sky::Drift::default(), false);
/// assert_eq!(night.moon.energy, 0.0);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "each is the SkyStyle property of the same name")]
pub struct Style {
    pub air: Air,
    pub ground_color: Vec3,
    pub fog_distance: f32,

    pub saturation: f32,
    pub night_color: Vec3,
    pub indoor_color: Vec3,
    /// Each ramp is a tint times an energy curve.
    pub sky_ramp: Ramp,
    pub sun_ramp: Ramp,
    pub ambient_ramp: Ramp,

    pub sun_size: f32,
    pub moon_size: f32,
    pub moon_color: Vec3,
    pub moon_energy: f32,

    pub star_brightness: f32,
    pub star_twinkle: f32,
    pub milky_way_brightness: f32,

    pub cloud_color: Vec3,
    pub cloud_size: f32,
    pub cloud_softness: f32,
    pub cirrus_amount: f32,
}

impl Default for Style {
    /// Earth's sky.
    fn default() -> Self {
        Self {
            air: Air {
                density: 1.0,
                color: Vec3::new(0.29, 0.53, 1.0),
                haze: 0.25,
                haze_color: Vec3::ONE,
                ozone: 1.0,
            },
            ground_color: Vec3::new(0.10, 0.11, 0.10),
            fog_distance: 6000.0,
            saturation: 1.0,
            night_color: EARTH_NIGHT_COLOR,
            indoor_color: Vec3::new(0.10, 0.085, 0.07),
            sky_ramp: Ramp::WHITE,
            sun_ramp: Ramp::WHITE,
            ambient_ramp: Ramp::WHITE,
            sun_size: 3.0,
            moon_size: 5.0,
            moon_color: Vec3::ONE,
            moon_energy: 1.0,
            star_brightness: 1.0,
            star_twinkle: 0.5,
            milky_way_brightness: 1.0,
            cloud_color: Vec3::ONE,
            cloud_size: 1.0,
            cloud_softness: 0.3,
            cirrus_amount: 0.5,
        }
    }
}

impl Style {
    /// Every number, with its property's name and what is allowed.
    pub fn limits(&self) -> impl Iterator<Item = (&'static str, f32, RangeInclusive<f32>)> {
        let numbers = [
            ("air_density", self.air.density, 0.0..=10.0),
            ("haze", self.air.haze, 0.0..=1.0),
            ("ozone", self.air.ozone, 0.0..=10.0),
            ("fog_distance", self.fog_distance, 0.0..=1e7),
            ("saturation", self.saturation, 0.0..=2.0),
            ("sun_size", self.sun_size, 0.0..=40.0),
            ("moon_size", self.moon_size, 0.0..=60.0),
            ("moon_energy", self.moon_energy, 0.0..=10.0),
            ("star_brightness", self.star_brightness, 0.0..=10.0),
            ("star_twinkle", self.star_twinkle, 0.0..=1.0),
            ("milky_way_brightness", self.milky_way_brightness, 0.0..=10.0),
            ("cloud_size", self.cloud_size, 0.25..=4.0),
            ("cloud_softness", self.cloud_softness, 0.0..=1.0),
            ("cirrus_amount", self.cirrus_amount, 0.0..=1.0),
        ];
        let colors = [
            ("each channel of air_color", self.air.color),
            ("each channel of haze_color", self.air.haze_color),
            ("each channel of ground_color", self.ground_color),
            ("each channel of night_color", self.night_color),
            ("each channel of indoor_color", self.indoor_color),
            ("each channel of moon_color", self.moon_color),
            ("each channel of cloud_color", self.cloud_color),
        ];
        let ramps = [
            ("sky_tint times sky_energy", &self.sky_ramp),
            ("sun_tint times sun_energy", &self.sun_ramp),
            ("ambient_tint times ambient_energy", &self.ambient_ramp),
        ];
        let channels =
            |name, color: Vec3, most| color.to_array().map(|value| (name, value, 0.0..=most));
        let factors =
            ramps.into_iter().flat_map(|(name, ramp)| ramp.0.map(|factor| (name, factor)));
        (numbers.into_iter())
            .chain(colors.into_iter().flat_map(move |(name, color)| channels(name, color, 1.0)))
            .chain(factors.flat_map(move |(name, factor)| channels(name, factor, 100.0)))
    }
}
