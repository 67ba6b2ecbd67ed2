//! The sky over one place: an orbit joined to an observer.

use std::f64::consts::TAU;

use glam::{DMat3, DVec3};

use crate::{Direction, Moon, Observer, Orbit, View};

/// The sun and the moon as one observer sees them, without refraction.
///
/// ```
/// let greenwich = astro::Heavens::new(astro::Orbit::earth(), astro::Observer::new(51.5, 0.0));
/// let sun = greenwich.sun(20_260.5); // Noon on 21 June 2025, the solstice.
/// assert!((sun.altitude_degrees() - (90.0 - 51.5 + 23.44)).abs() < 0.1);
/// ```
#[derive(Clone, Debug)]
pub struct Heavens {
    orbit: Orbit,
    observer: Observer,
}

impl Heavens {
    /// The sky that `observer` sees when the sun and the moon move by `orbit`.
    pub fn new(orbit: Orbit, observer: Observer) -> Self {
        Self { orbit, observer }
    }

    /// The place from which the sky is seen.
    pub fn observer(&self) -> &Observer {
        &self.observer
    }

    /// The direction of the sun.
    pub fn sun(&self, days: f64) -> Direction {
        look(&self.observer, self.orbit.sun(days).rotate_z(-self.hour_angle_radians(days)))
    }

    /// The moon's direction and lit share.
    pub fn moon(&self, days: f64) -> Moon {
        self.view(days).moon()
    }

    /// Everything in the sky at one moment.
    pub fn view(&self, days: f64) -> View<'_> {
        let daily_turn = DMat3::from_rotation_z(-self.hour_angle_radians(days));
        self.view_turned(days, self.observer.frame() * daily_turn)
    }

    /// `to_local` converts from the mean sun's frame (see `ephemeris`) to the observer's.
    pub(crate) fn view_turned(&self, days: f64, to_local: DMat3) -> View<'_> {
        View::new(&self.orbit, days, to_local)
    }

    /// The moon's age, from 0 (new) through 0.5 (full) to just under 1.
    pub fn moon_phase(&self, days: f64) -> f64 {
        let (sun, moon) = (self.orbit.sun(days).normalize(), self.orbit.moon(days).normalize());
        let ahead = self.orbit.eastward_on_ecliptic(days, sun);
        (moon.dot(ahead).atan2(moon.dot(sun)) / TAU + 1.0) % 1.0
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
        self.orbit.year_days()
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
