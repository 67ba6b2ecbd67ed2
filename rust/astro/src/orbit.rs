//! The real or an invented solar system, in the mean sun's frame and in planet radii.

use std::f64::consts::TAU;

use glam::{DMat3, DVec3};

use crate::interpolation::Sampled;
use crate::{CircularOrbit, MoonOrbit, ephemeris};

/// At these steps, interpolation adds under a hundredth of the error that each body is allowed.
const SUN_STEP_DAYS: f64 = 4.0;
const MOON_STEP_DAYS: f64 = 0.5;
const PLANET_STEP_DAYS: f64 = 1.0;

const EARTH_YEAR_DAYS: f64 = 365.2422;
const EARTH_TILT_DEGREES: f64 = 23.44;

/// How the bodies move, apart from the daily turn.
///
/// ```
/// let north_pole = astro::Heavens::new(astro::Orbit::earth(), astro::Observer::new(90.0, 0.0));
/// let sun = north_pole.sun(20_260.0); // Midnight on 21 June 2025, the solstice.
/// assert!((sun.altitude_degrees() - 23.44).abs() < 0.1, "the tilt of the Earth's axis");
/// ```
#[derive(Clone, Debug)]
pub struct Orbit(System);

#[derive(Clone, Debug)]
enum System {
    Earth(Box<Bodies>),
    Circular(CircularOrbit),
}

#[derive(Clone, Debug)]
struct Bodies {
    sun: Sampled,
    moon: Sampled,
    planets: [Sampled; 5],
    /// The X and Z axes of the star catalogue.
    star_axes: [Sampled; 2],
}

impl Orbit {
    /// The real sky. Day 0 is 1970-01-01.
    pub fn earth() -> Self {
        use ephemeris::{catalogue_axis, planet};
        let planets = [planet::<1>, planet::<2>, planet::<4>, planet::<5>, planet::<6>];
        let star_axes = [catalogue_axis::<0>, catalogue_axis::<2>];
        Self(System::Earth(Box::new(Bodies {
            sun: Sampled::new(ephemeris::sun, SUN_STEP_DAYS),
            moon: Sampled::new(ephemeris::moon, MOON_STEP_DAYS),
            planets: planets.map(|planet| Sampled::new(planet, PLANET_STEP_DAYS)),
            star_axes: star_axes.map(|axis| Sampled::new(axis, SUN_STEP_DAYS)),
        })))
    }

    /// An invented sun and moon, with no planets and no eclipses.
    pub fn circular(orbit: CircularOrbit) -> Self {
        Self(System::Circular(orbit))
    }

    pub(crate) fn is_real(&self) -> bool {
        matches!(self.0, System::Earth(_))
    }

    pub(crate) fn sun(&self, days: f64) -> DVec3 {
        match &self.0 {
            System::Earth(bodies) => bodies.sun.at(days),
            System::Circular(orbit) => orbit.sun(days),
        }
    }

    pub(crate) fn moon(&self, days: f64) -> DVec3 {
        match &self.0 {
            System::Earth(bodies) => bodies.moon.at(days),
            System::Circular(orbit) => orbit.moon(&orbit.moon, days),
        }
    }

    pub(crate) fn invented_moon(&self, moon: &MoonOrbit, days: f64) -> Option<DVec3> {
        let System::Circular(orbit) = &self.0 else { return None };
        Some(orbit.moon(moon, days))
    }

    pub(crate) fn planets(&self, days: f64) -> Option<[DVec3; 5]> {
        match &self.0 {
            System::Earth(bodies) => Some(bodies.planets.each_ref().map(|planet| planet.at(days))),
            System::Circular(_) => None,
        }
    }

    /// The rotation from the star catalogue's frame to the mean sun's frame.
    pub(crate) fn stars(&self, days: f64) -> DMat3 {
        match &self.0 {
            System::Earth(bodies) => {
                let [x, z] = bodies.star_axes.each_ref().map(|axis| axis.at(days).normalize());
                DMat3::from_cols(x, z.cross(x), z)
            }
            System::Circular(orbit) => orbit.stars(days),
        }
    }

    pub(crate) fn tilt_radians(&self) -> f64 {
        match &self.0 {
            System::Earth(_) => EARTH_TILT_DEGREES.to_radians(),
            System::Circular(orbit) => orbit.tilt_degrees.to_radians(),
        }
    }

    pub(crate) fn year_days(&self) -> f64 {
        match &self.0 {
            System::Earth(_) => EARTH_YEAR_DAYS,
            System::Circular(orbit) => orbit.year_days,
        }
    }

    /// The unit vector that points east along the ecliptic (the sun's yearly path) at `sun`.
    pub(crate) fn eastward_on_ecliptic(&self, days: f64, sun: DVec3) -> DVec3 {
        match &self.0 {
            System::Circular(orbit) => orbit.ecliptic_ahead_of_sun(days),
            System::Earth(_) => {
                let tomorrow = self.sun(days + 1.0).rotate_z(TAU / EARTH_YEAR_DAYS);
                tomorrow.reject_from_normalized(sun).normalize()
            }
        }
    }
}
