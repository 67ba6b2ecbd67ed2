//! The sun and moon of an invented planet, in the same frame as the real ones.

use std::f64::consts::TAU;

use glam::{DMat3, DVec3};

/// So far that the observer's place on the planet makes no difference.
const MOON_DISTANCE_RADII: f64 = 1e12;
const SUN_DISTANCE_RADII: f64 = 1e18;

/// A planet's circular orbit. Its clock shows true solar time, so the sun is highest at noon.
///
/// ```
/// let (year_days, equinox_days, tilt_degrees, lunar_period_days) = (100.0, 0.0, 40.0, 10.0);
/// let orbit = astro::CircularOrbit { year_days, equinox_days, tilt_degrees, lunar_period_days };
/// let pole = astro::Heavens::new(astro::Orbit::circular(orbit), astro::Observer::new(90.0, 0.0));
/// assert!((pole.sun(25.0).altitude_degrees() - 40.0).abs() < 1e-6, "the tilt, at midsummer");
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CircularOrbit {
    /// Days in one orbit.
    pub year_days: f64,
    /// When the sun crosses the equator going north.
    pub equinox_days: f64,
    /// Degrees between the planet's axis and that of its orbit.
    pub tilt_degrees: f64,
    /// Days between new moons. The moon is full at day 0, so a game's first night is bright.
    pub lunar_period_days: f64,
}

impl CircularOrbit {
    /// A point of the ecliptic, `turns_from_sun` full turns east of the sun, with X at the equinox.
    fn on_ecliptic(&self, days: f64, turns_from_sun: f64) -> DVec3 {
        let turns = (days - self.equinox_days) / self.year_days + turns_from_sun;
        let (sin, cos) = (TAU * turns.rem_euclid(1.0)).sin_cos();
        let (tilt_sin, tilt_cos) = self.tilt_degrees.to_radians().sin_cos();
        DVec3::new(cos, sin * tilt_cos, sin * tilt_sin)
    }

    /// Like [`Self::on_ecliptic`], but rotated about the pole so that X is under the sun.
    fn east_of_sun(&self, days: f64, turns_from_sun: f64) -> DVec3 {
        let sun = self.on_ecliptic(days, 0.0);
        self.on_ecliptic(days, turns_from_sun).rotate_z(-sun.y.atan2(sun.x))
    }

    pub(crate) fn sun(&self, days: f64) -> DVec3 {
        let sun = self.on_ecliptic(days, 0.0);
        DVec3::new(sun.truncate().length(), 0.0, sun.z) * SUN_DISTANCE_RADII
    }

    pub(crate) fn moon(&self, days: f64) -> DVec3 {
        self.east_of_sun(days, days / self.lunar_period_days + 0.5) * MOON_DISTANCE_RADII
    }

    /// The rotation from a frame with X at the equinox. Invented planets show Earth's stars.
    pub(crate) fn stars(&self, days: f64) -> DMat3 {
        let sun = self.on_ecliptic(days, 0.0);
        DMat3::from_rotation_z(-sun.y.atan2(sun.x))
    }

    pub(crate) fn ecliptic_ahead_of_sun(&self, days: f64) -> DVec3 {
        self.east_of_sun(days, 0.25)
    }
}
