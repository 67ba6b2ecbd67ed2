//! A sun that rises and sets at hours that the game's designer chooses.
//!
//! It follows a true daily circle, so it still stands higher in summer, but moves along it at one
//! speed by day and another by night.

use std::f64::consts::TAU;

use glam::{DMat3, DVec3};

use crate::{ASTRONOMICAL_DEGREES, Direction, Heavens, Observer, SUNRISE_DEGREES, View};

/// Nearer the poles, no daily circle has both a high enough noon and a fully dark night.
const FURTHEST_LATITUDE_DEGREES: f64 = 60.0;
const LOWEST_NOON_DEGREES: f64 = 10.0;
const HIGHEST_MIDNIGHT_DEGREES: f64 = ASTRONOMICAL_DEGREES - 1.0;

/// How far the sun is through its day or its night, from 0 to 1.
///
/// ```
/// let heavens = astro::Heavens::new(astro::Orbit::earth(), astro::Observer::new(45.0, 0.0));
/// let midday = heavens.fixed_sun(0.0, astro::FixedArc::Day(0.5));
/// assert!((midday.azimuth_degrees() - 180.0).abs() < 1e-9, "the sun is in the south");
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FixedArc {
    /// From sunrise to sunset.
    Day(f64),
    /// From sunset to sunrise.
    Night(f64),
}

impl Heavens {
    /// The observer whose sky fixed daylight shows.
    pub fn fixed_observer(&self) -> Observer {
        let latitude = self.observer().latitude_radians.to_degrees();
        Observer::new(latitude.clamp(-FURTHEST_LATITUDE_DEGREES, FURTHEST_LATITUDE_DEGREES), 0.0)
    }

    /// The direction of the sun at a point of its arc, in the season of `days`.
    pub fn fixed_sun(&self, days: f64, arc: FixedArc) -> Direction {
        let observer = self.fixed_observer();
        let (declination, hour_angle) = self.fixed_angles_radians(&observer, days, arc);
        let (sin, cos) = declination.sin_cos();
        Direction(observer.to_local(DVec3::new(cos, 0.0, sin).rotate_z(-hour_angle)))
    }

    /// The rest of the sky, turning in step with [`Self::fixed_sun`].
    pub fn fixed_view(&self, days: f64, arc: FixedArc) -> View<'_> {
        let observer = self.fixed_observer();
        let (declination, hour_angle) = self.fixed_angles_radians(&observer, days, arc);
        // Rotate the whole sky as the sun was rotated, so the moon's lit side still faces the sun.
        let turn = DMat3::from_rotation_z(-hour_angle)
            * DMat3::from_rotation_y(self.declination_radians(days) - declination)
            * DMat3::from_rotation_z(-self.ahead_of_mean_sun_radians(days));
        self.view_turned(days, observer.frame() * turn)
    }

    /// The sun's declination and hour angle.
    fn fixed_angles_radians(&self, observer: &Observer, days: f64, arc: FixedArc) -> (f64, f64) {
        let latitude = observer.latitude_radians;
        let from_zenith = (90.0 - LOWEST_NOON_DEGREES).to_radians();
        let from_nadir = (90.0 + HIGHEST_MIDNIGHT_DEGREES).to_radians();
        let declination = self
            .declination_radians(days)
            .clamp(latitude - from_zenith, latitude + from_zenith)
            .clamp(-latitude - from_nadir, -latitude + from_nadir);
        let above_circle_centre =
            SUNRISE_DEGREES.to_radians().sin() - latitude.sin() * declination.sin();
        let sunset = (above_circle_centre / (latitude.cos() * declination.cos())).acos();
        let hour_angle = match arc {
            FixedArc::Day(share) => sunset * (2.0 * share - 1.0),
            FixedArc::Night(share) => sunset + (TAU - 2.0 * sunset) * share,
        };
        (declination, hour_angle)
    }
}
