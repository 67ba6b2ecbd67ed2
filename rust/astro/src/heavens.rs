//! The sky over one place: an orbit joined to an observer.

use std::f64::consts::TAU;

use glam::DVec3;

use crate::interpolation::Sampled;
use crate::{CircularOrbit, Direction, Observer, ephemeris};

/// At these steps, interpolation adds under a hundredth of the error that each body is allowed.
const SUN_STEP_DAYS: f64 = 4.0;
const MOON_STEP_DAYS: f64 = 0.5;

const EARTH_YEAR_DAYS: f64 = 365.2422;

/// How the sun and the moon move, apart from the daily turn.
#[derive(Clone, Debug)]
pub struct Orbit(Motion);

#[derive(Clone, Debug)]
enum Motion {
    Earth(Box<[Sampled; 2]>),
    Circular(CircularOrbit),
}

impl Orbit {
    /// The real sun and moon. Day 0 is 1970-01-01.
    pub fn earth() -> Self {
        let sun = Sampled::new(ephemeris::sun, SUN_STEP_DAYS);
        let moon = Sampled::new(ephemeris::moon, MOON_STEP_DAYS);
        Self(Motion::Earth(Box::new([sun, moon])))
    }

    /// An invented sun and moon.
    pub fn circular(orbit: CircularOrbit) -> Self {
        Self(Motion::Circular(orbit))
    }

    fn sun(&self, days: f64) -> DVec3 {
        match &self.0 {
            Motion::Earth(bodies) => bodies[0].at(days),
            Motion::Circular(orbit) => orbit.sun(days),
        }
    }

    fn moon(&self, days: f64) -> DVec3 {
        match &self.0 {
            Motion::Earth(bodies) => bodies[1].at(days),
            Motion::Circular(orbit) => orbit.moon(days),
        }
    }
}

/// The moon at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moon {
    /// Its true direction from the observer.
    pub direction: Direction,
    /// The lit share of its disc as the observer sees it, from 0 to 1.
    pub illumination: f64,
}

/// The sun and the moon as one observer sees them, without refraction.
#[derive(Clone, Debug)]
pub struct Heavens {
    orbit: Orbit,
    observer: Observer,
}

impl Heavens {
    /// Puts `observer` under `orbit`.
    pub fn new(orbit: Orbit, observer: Observer) -> Self {
        Self { orbit, observer }
    }

    /// Who is looking.
    pub fn observer(&self) -> &Observer {
        &self.observer
    }

    /// The direction of the sun.
    pub fn sun(&self, days: f64) -> Direction {
        look(&self.observer, self.orbit.sun(days).rotate_z(-self.hour_angle_radians(days)))
    }

    /// The moon's direction and lit share.
    pub fn moon(&self, days: f64) -> Moon {
        self.moon_under(&self.observer, days, |moon| moon.rotate_z(-self.hour_angle_radians(days)))
    }

    /// The moon's age, from 0 (new) through 0.5 (full) to just under 1.
    pub fn moon_phase(&self, days: f64) -> f64 {
        let (sun, moon) = (self.orbit.sun(days).normalize(), self.orbit.moon(days).normalize());
        let ahead = self.eastward_on_ecliptic(days, sun);
        (moon.dot(ahead).atan2(moon.dot(sun)) / TAU + 1.0) % 1.0
    }

    fn eastward_on_ecliptic(&self, days: f64, sun: DVec3) -> DVec3 {
        match &self.orbit.0 {
            Motion::Circular(orbit) => orbit.ecliptic_ahead_of_sun(days),
            Motion::Earth(_) => {
                let tomorrow = self.orbit.sun(days + 1.0).rotate_z(TAU / EARTH_YEAR_DAYS);
                tomorrow.reject_from_normalized(sun).normalize()
            }
        }
    }

    /// The moon, once `turn` has taken it from the mean sun's frame into the meridian's.
    pub(crate) fn moon_under(
        &self,
        observer: &Observer,
        days: f64,
        turn: impl Fn(DVec3) -> DVec3,
    ) -> Moon {
        let moon = self.orbit.moon(days);
        let toward_sun = observer.to_local(turn(self.orbit.sun(days) - moon)).normalize();
        let direction = look(observer, turn(moon));
        let illumination = ((1.0 - toward_sun.dot(direction.0)) / 2.0).clamp(0.0, 1.0);
        Moon { direction, illumination }
    }

    /// The sun's angle north of the celestial equator.
    pub(crate) fn declination_radians(&self, days: f64) -> f64 {
        let sun = self.orbit.sun(days);
        sun.z.atan2(sun.truncate().length())
    }

    /// The sun's angle east of the mean sun.
    pub(crate) fn ahead_of_mean_sun_radians(&self, days: f64) -> f64 {
        let sun = self.orbit.sun(days);
        sun.y.atan2(sun.x)
    }

    /// Days in one orbit.
    pub(crate) fn year_days(&self) -> f64 {
        match &self.orbit.0 {
            Motion::Earth(_) => EARTH_YEAR_DAYS,
            Motion::Circular(orbit) => orbit.year_days,
        }
    }

    fn hour_angle_radians(&self, days: f64) -> f64 {
        let local_days = days + self.observer.longitude_days;
        TAU * (local_days - local_days.floor() - 0.5)
    }
}

/// Turns a body's place in the meridian's frame into its direction from the planet's surface.
fn look(observer: &Observer, body_radii: DVec3) -> Direction {
    Direction((observer.to_local(body_radii) - DVec3::Y).normalize())
}
