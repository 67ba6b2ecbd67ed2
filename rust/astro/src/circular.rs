//! The sun and moon of an invented planet, in the same frame as the real ones.

use std::f64::consts::TAU;

use glam::{DMat3, DVec3};

/// These distances are so large that the observer's place on the planet makes no difference.
const MOON_DISTANCE_RADII: f64 = 1e12;
const SUN_DISTANCE_RADII: f64 = 1e18;

/// A planet's circular orbit. Its clock shows true solar time, so the sun is highest at noon.
///
/// ```
/// let moon = astro::MoonOrbit { period_days: 10.0, new_moon_days: 0.0, inclination_degrees: 0.0 };
/// let orbit = astro::CircularOrbit { year_days: 100.0, equinox_days: 0.0, tilt_degrees: 40.0, moon };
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
    /// The orbit of the moon that every planet has. Further moons are asked for one by one.
    pub moon: MoonOrbit,
}

/// An invented moon's circular orbit, whose plane is fixed among the stars.
///
/// ```
/// let moon = astro::MoonOrbit { period_days: 28.0, new_moon_days: 3.0, inclination_degrees: 5.0 };
/// assert_eq!(moon.periods_at(17.0), 0.5, "it is full");
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MoonOrbit {
    /// Days between new moons.
    pub period_days: f64,
    /// A new moon at which it crosses the ecliptic.
    pub new_moon_days: f64,
    /// The angle between its orbit and the ecliptic.
    pub inclination_degrees: f64,
}

impl MoonOrbit {
    /// How many periods have passed since `new_moon_days`.
    pub fn periods_at(&self, days: f64) -> f64 {
        (days - self.new_moon_days) / self.period_days
    }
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

    pub(crate) fn moon(&self, moon: &MoonOrbit, days: f64) -> DVec3 {
        let periods = moon.periods_at(days);
        let mut direction = self.east_of_sun(days, periods);
        if moon.inclination_degrees != 0.0 {
            let turns = periods + (days - moon.new_moon_days) / self.year_days;
            let latitude =
                moon.inclination_degrees.to_radians() * (TAU * turns.rem_euclid(1.0)).sin();
            let pole = self.stars(days) * DVec3::Z.rotate_x(self.tilt_degrees.to_radians());
            direction = direction * latitude.cos() + pole * latitude.sin();
        }
        direction * MOON_DISTANCE_RADII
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
