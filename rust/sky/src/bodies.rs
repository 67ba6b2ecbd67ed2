//! The sun, the moon and the stars, as plain data. Directions are unit vectors in the scene.

use glam::{DMat3, DVec3, Vec3};

use crate::Body;
use crate::moons::{self, Moons};

/// Cirrus stays sunlit until the sun is this many degrees below the horizon.
pub(crate) const CIRRUS_LEAD_DEGREES: f32 = 5.5;

/// The Earth's shadow on the moon. Lengths are moon radii.
///
/// ```
/// let (mut sky, full) = (sky::Sky::default(), sky::Bodies::under_sun(-60.0));
/// let centre = glam::DVec3::ZERO;
/// let total = sky::LunarEclipse { centre, umbra_radius: 2.7, umbral_share: 1.0 };
/// let eclipsed = sky::Bodies { lunar_eclipse: Some(total), ..full };
/// let mut moonlight = |bodies| sky.lighting(bodies, sky::Drift::default(), false).moon.energy;
/// assert!(moonlight(&eclipsed) < moonlight(&full) / 10.0);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct LunarEclipse {
    /// From the moon's centre to the shadow's.
    pub centre: DVec3,
    /// The radius of the full shadow.
    pub umbra_radius: f64,
    /// The share of the disc in full shadow.
    pub umbral_share: f64,
}

/// The sun and the moon at one moment.
///
/// ```
/// let eclipse = sky::Bodies { uncovered_sun: 0.25, ..sky::Bodies::under_sun(60.0) };
/// let mut sky = sky::Sky::default();
/// sky.weather.cloud_cover = 0.0;
/// assert_eq!(sky.sun_visibility(&eclipse, sky::Drift::default()), 0.25);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Bodies {
    /// The sun.
    pub sun: Body,
    /// The moon.
    pub moon: Body,
    /// 1 while the sun is in the east and 0 in the west. It changes smoothly at noon and midnight.
    pub morning_share: f64,
    /// The direction from the moon to the sun.
    pub sun_from_moon: DVec3,
    /// The lit share of the moon's disc.
    pub moon_illumination: f64,
    /// Whether the moon can hide the sun.
    pub has_eclipses: bool,
    /// The share of the sun's disc that the moon doesn't cover.
    pub uncovered_sun: f64,
    /// The eclipse of the moon under way.
    pub lunar_eclipse: Option<LunarEclipse>,
    /// The moons that are drawn in place of `moon`.
    pub moons: Moons,
    /// Multiplies the moon's light.
    pub moon_strength: f32,
    /// The tint of the moon's light.
    pub moon_tint: Vec3,
}

/// The stars, the planets and the moon's axis. They are needed to draw a sky, but not for its
/// light. See [`Frame`](crate::Frame) for an example.
#[derive(Clone, Copy, Debug)]
pub struct StarField {
    /// Converts J2000 coordinates, which star catalogues use, to the scene's.
    pub stars: DMat3,
    /// The direction of the moon's north pole.
    pub moon_pole: DVec3,
    /// Each planet's direction and magnitude.
    pub planets: Option<[(DVec3, f64); 5]>,
}

impl Bodies {
    /// A sun at this altitude in the west, and a full moon opposite it. It spares examples,
    /// tests and benchmarks the astronomy.
    pub fn under_sun(altitude_degrees: f64) -> Self {
        let direction = DVec3::NEG_X.rotate_z(-altitude_degrees.to_radians());
        let sun = Body { direction, altitude_degrees, radius_radians: 0.0046 };
        Self {
            sun,
            moon: Body { direction: -direction, altitude_degrees: -altitude_degrees, ..sun },
            morning_share: 0.0,
            sun_from_moon: direction,
            moon_illumination: 1.0,
            has_eclipses: false,
            uncovered_sun: 1.0,
            lunar_eclipse: None,
            moons: Moons::default(),
            moon_strength: 1.0,
            moon_tint: Vec3::ONE,
        }
    }

    /// Replaces the moon with several. [`Self::moon`] is then where their light comes from.
    ///
    /// ```
    /// let night = sky::Bodies::under_sun(-40.0);
    /// let [high, low] = [-60.0, -1.0].map(|it| sky::Bodies::under_sun(it).moon);
    /// let mut moons = sky::Moons::default();
    /// (moons[0], moons[1]) = (Some(sky::InventedMoon::at(low)), Some(sky::InventedMoon::at(high)));
    /// assert!(night.with_moons(moons).moon.direction.distance(high.direction) < 1e-6);
    /// ```
    pub fn with_moons(self, moons: Moons) -> Self {
        let Some(light) = moons::shared_light(&moons) else {
            return Self { moons, moon_strength: 0.0, ..self };
        };
        let (direction, altitude_degrees) = (light.direction, light.altitude_degrees.into());
        Self {
            moon: Body { direction, altitude_degrees, ..self.moon },
            moon_illumination: 1.0,
            moon_strength: light.strength,
            moon_tint: light.tint,
            moons,
            ..self
        }
    }

    /// Toward what lights the clouds: the sun until it has left them, and then the moon.
    pub(crate) fn high_light(&self) -> Vec3 {
        let is_sun = self.sun.altitude_degrees as f32 > -CIRRUS_LEAD_DEGREES;
        if is_sun { self.sun.direction } else { self.moon.direction }.as_vec3()
    }

    /// The moon's light as a share of a full moon's. A half moon gives a tenth.
    pub(crate) fn moonlight(&self) -> f32 {
        let shadowed = self.lunar_eclipse.map_or(0.0, |eclipse| eclipse.umbral_share);
        (self.moon_illumination.powi(3) * (1.0 - 0.999 * shadowed)) as f32 * self.moon_strength
    }
}
