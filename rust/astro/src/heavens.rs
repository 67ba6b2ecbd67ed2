//! The sky over one place: an orbit joined to an observer.

use std::f64::consts::TAU;

use glam::DVec3;

use crate::interpolation::Sampled;
use crate::{CircularOrbit, Direction, Observer, ephemeris};

/// At these steps, interpolation adds under a hundredth of the error that each body is allowed.
const SUN_STEP_DAYS: f64 = 4.0;
const MOON_STEP_DAYS: f64 = 0.5;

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
    /// The lit share of its disc, from 0 to 1.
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
        look(&self.observer, self.orbit.sun(days), self.hour_angle_radians(days))
    }

    /// The moon's direction and lit share.
    pub fn moon(&self, days: f64) -> Moon {
        self.moon_under(&self.observer, days, self.hour_angle_radians(days))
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
                const MEAN_SUN_RADIANS_PER_DAY: f64 = TAU / 365.2422;
                let tomorrow = self.orbit.sun(days + 1.0).rotate_z(MEAN_SUN_RADIANS_PER_DAY);
                tomorrow.reject_from_normalized(sun).normalize()
            }
        }
    }

    pub(crate) fn moon_under(
        &self,
        observer: &Observer,
        days: f64,
        hour_angle_radians: f64,
    ) -> Moon {
        let moon = self.orbit.moon(days);
        let toward_sun = (self.orbit.sun(days) - moon).normalize();
        Moon {
            direction: look(observer, moon, hour_angle_radians),
            illumination: ((1.0 - toward_sun.dot(moon.normalize())) / 2.0).clamp(0.0, 1.0),
        }
    }

    /// The sun's angle north of the celestial equator.
    pub(crate) fn declination_radians(&self, days: f64) -> f64 {
        let sun = self.orbit.sun(days);
        sun.z.atan2(sun.truncate().length())
    }

    fn hour_angle_radians(&self, days: f64) -> f64 {
        let local_days = days + self.observer.longitude_days;
        TAU * (local_days - local_days.floor() - 0.5)
    }

    /// The index of the half day around `days`, give or take one. Even ones end at noon.
    pub fn half_day_near(&self, days: f64) -> i64 {
        ((days + self.observer.longitude_days) * 2.0).floor() as i64
    }

    /// When the sun crosses the meridian at the start of a half day: at noon for an odd index.
    pub fn transit_days(&self, half_day: i64) -> f64 {
        let mean = half_day as f64 / 2.0 - self.observer.longitude_days;
        let sun = self.orbit.sun(mean);
        mean + sun.y.atan2(sun.x) / TAU
    }

    /// When the sun is lowest (an even index) or highest (an odd one).
    ///
    /// Between two of these its altitude only rises or only sinks, so it meets any level once at
    /// most. Near the poles the seasonal climb pulls them hours away from the transits.
    pub fn turning_point_days(&self, half_day: i64) -> f64 {
        const MOST_PULL_SINE: f64 = 0.98;
        const SAMPLE_DAYS: f64 = 0.01;
        let transit = self.transit_days(half_day);
        let declination = self.declination_radians(transit);
        let climb_per_day =
            (self.declination_radians(transit + SAMPLE_DAYS) - declination) / SAMPLE_DAYS;
        let side = if half_day % 2 == 0 { -1.0 } else { 1.0 };
        let pull =
            climb_per_day / TAU * (side * self.observer.latitude_radians.tan() - declination.tan());
        transit + pull.clamp(-MOST_PULL_SINE, MOST_PULL_SINE).asin() / TAU
    }
}

/// Turns a body's place in the mean sun's frame into its direction from the planet's surface.
fn look(observer: &Observer, body_radii: DVec3, hour_angle_radians: f64) -> Direction {
    let from_centre = observer.to_local(body_radii.rotate_z(-hour_angle_radians));
    Direction((from_centre - DVec3::Y).normalize())
}
