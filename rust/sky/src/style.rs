//! The settings for how a sky looks. Colours are linear RGB.

use std::num::NonZeroI64;
use std::ops::RangeInclusive;

use glam::{Vec2, Vec3};

use crate::circumstances::Circumstances;
use crate::color::smoothstep;
use crate::maths::split;
use crate::{Air, Resets};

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
pub struct Ramp {
    // Apart, so that a layer can change one and keep the other.
    pub(crate) tints: [Vec3; RAMP_SAMPLES],
    pub(crate) energies: [f32; RAMP_SAMPLES],
}

impl Ramp {
    /// Changes nothing.
    pub const WHITE: Self =
        Self { tints: [Vec3::ONE; RAMP_SAMPLES], energies: [1.0; RAMP_SAMPLES] };

    /// `tint` is given 0 for a sun 30 degrees down, 0.5 for the horizon and 1 for 30 up.
    pub fn new(tint: impl FnMut(f32) -> Vec3) -> Self {
        Self { tints: sampled(tint), ..Self::WHITE }
    }

    /// Multiplies the tint by an `energy`, which is given the same numbers.
    pub fn with_energy(self, energy: impl FnMut(f32) -> f32) -> Self {
        Self { energies: sampled(energy), ..self }
    }

    fn factor(&self, index: usize) -> Vec3 {
        self.tints[index] * self.energies[index]
    }

    pub(crate) fn at(&self, sun_degrees: f32) -> Vec3 {
        let (index, further) = split(0.5 + 0.5 * sun_degrees / RAMP_DEGREES, RAMP_SAMPLES);
        self.factor(index).lerp(self.factor(index + 1), further)
    }
}

fn sampled<T>(mut value: impl FnMut(f32) -> T) -> [T; RAMP_SAMPLES] {
    std::array::from_fn(|index| value(index as f32 / (RAMP_SAMPLES - 1) as f32))
}

/// The number by which the engine knows one of the author's textures.
pub type TextureId = NonZeroI64;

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
    /// The shares of a sea of clouds and of open sky. The rest is hazy land.
    pub below_horizon: Vec2,

    pub fog_distance: f32,
    /// The share of the fog that is added to a level's own. Only mixing styles sets it.
    pub layered_fog_share: f32,
    pub fog_color: Vec3,
    pub mist_density_per_metre: f32,
    pub mist_top_metres: f32,

    pub saturation: f32,
    pub night_color: Vec3,
    pub indoor_color: Vec3,
    pub dawn_color: Vec3,
    pub dusk_color: Vec3,
    /// Each ramp is a tint times an energy curve.
    pub sky_ramp: Ramp,
    pub sun_ramp: Ramp,
    pub ambient_ramp: Ramp,

    pub sun_size: f32,
    pub sun_glare: f32,
    pub light_shafts: f32,
    pub moon_size: f32,
    pub moon_color: Vec3,
    pub moon_energy: f32,
    pub moon_texture: Option<TextureId>,

    pub star_brightness: f32,
    pub star_twinkle: f32,
    pub milky_way_brightness: f32,
    pub night_sky_texture: Option<TextureId>,
    pub aurora_brightness: f32,
    pub aurora_color: Vec3,
    pub shooting_stars_per_minute: f32,

    pub cloud_color: Vec3,
    pub cloud_size: f32,
    pub cloud_softness: f32,
    pub cirrus_amount: f32,

    /// What a layer applies besides the values that differ from a new style's.
    pub resets: Resets,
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
            below_horizon: Vec2::ZERO,
            fog_distance: 6000.0,
            layered_fog_share: 0.0,
            fog_color: Vec3::ONE,
            mist_density_per_metre: 0.0,
            mist_top_metres: 10.0,
            saturation: 1.0,
            night_color: EARTH_NIGHT_COLOR,
            indoor_color: Vec3::new(0.10, 0.085, 0.07),
            dawn_color: Vec3::ONE,
            dusk_color: Vec3::ONE,
            sky_ramp: Ramp::WHITE,
            sun_ramp: Ramp::WHITE,
            ambient_ramp: Ramp::WHITE,
            sun_size: 3.0,
            sun_glare: 1.0,
            light_shafts: 1.0,
            moon_size: 5.0,
            moon_color: Vec3::ONE,
            moon_energy: 1.0,
            moon_texture: None,
            star_brightness: 1.0,
            star_twinkle: 0.5,
            milky_way_brightness: 1.0,
            night_sky_texture: None,
            aurora_brightness: 0.0,
            aurora_color: Vec3::new(0.1, 1.0, 0.3),
            shooting_stars_per_minute: 0.0,
            cloud_color: Vec3::ONE,
            cloud_size: 1.0,
            cloud_softness: 0.3,
            cirrus_amount: 0.5,
            resets: Resets::default(),
        }
    }
}

impl Style {
    /// The factor of `dawn_color` and `dusk_color`, which apply while the sun is near the horizon.
    pub(crate) fn twilight_tint(&self, at: &Circumstances) -> Vec3 {
        let share = smoothstep(20.0, 4.0, at.sun_degrees) * smoothstep(-16.0, -8.0, at.sun_degrees);
        Vec3::ONE.lerp(self.dusk_color.lerp(self.dawn_color, at.morning_share), share)
    }

    /// Every number, with its property's name and what is allowed.
    pub fn limits(&self) -> impl Iterator<Item = (&'static str, f32, RangeInclusive<f32>)> {
        let numbers = [
            ("air_density", self.air.density, 0.0..=10.0),
            ("haze", self.air.haze, 0.0..=1.0),
            ("ozone", self.air.ozone, 0.0..=10.0),
            ("fog_distance", self.fog_distance, 0.0..=1e7),
            ("mist_density_per_metre", self.mist_density_per_metre, 0.0..=1.0),
            ("mist_top_metres", self.mist_top_metres, -1e5..=1e5),
            ("saturation", self.saturation, 0.0..=2.0),
            ("sun_size", self.sun_size, 0.0..=40.0),
            ("sun_glare", self.sun_glare, 0.0..=4.0),
            ("light_shafts", self.light_shafts, 0.0..=3.0),
            ("moon_size", self.moon_size, 0.0..=60.0),
            ("moon_energy", self.moon_energy, 0.0..=10.0),
            ("star_brightness", self.star_brightness, 0.0..=10.0),
            ("star_twinkle", self.star_twinkle, 0.0..=1.0),
            ("milky_way_brightness", self.milky_way_brightness, 0.0..=10.0),
            ("aurora_brightness", self.aurora_brightness, 0.0..=4.0),
            ("shooting_stars_per_minute", self.shooting_stars_per_minute, 0.0..=60.0),
            ("cloud_size", self.cloud_size, 0.25..=4.0),
            ("cloud_softness", self.cloud_softness, 0.0..=1.0),
            ("cirrus_amount", self.cirrus_amount, 0.0..=1.0),
        ];
        let colors = [
            ("each channel of air_color", self.air.color),
            ("each channel of haze_color", self.air.haze_color),
            ("each channel of ground_color", self.ground_color),
            ("each channel of fog_color", self.fog_color),
            ("each channel of dawn_color", self.dawn_color),
            ("each channel of dusk_color", self.dusk_color),
            ("each channel of aurora_color", self.aurora_color),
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
        let factors = ramps.into_iter().flat_map(|(name, ramp)| {
            (0..RAMP_SAMPLES).map(move |index| (name, ramp.factor(index)))
        });
        (numbers.into_iter())
            .chain(colors.into_iter().flat_map(move |(name, color)| channels(name, color, 1.0)))
            .chain(factors.flat_map(move |(name, factor)| channels(name, factor, 100.0)))
    }
}
