//! Cuts time into half days, in each of which the sun only rises or only sinks.

use std::f64::consts::TAU;

use crate::{Heavens, find_crossing};

/// The sun's altitude changes with the season and with the hour. While the season's part is below
/// this share of the hour's, a formula finds the turning point. Otherwise a search does.
const SMALL_SEASONAL_SHARE: f64 = 0.05;
/// How far a turning point may be from the transit. It is just under a quarter of a day, so that
/// two turning points never meet.
const FURTHEST_FROM_TRANSIT_DAYS: f64 = 0.2498;
const SAMPLE_DAYS: f64 = 0.001;

impl Heavens {
    /// The index of the half day around `days`, which may be off by one. Even half days end at
    /// noon.
    pub fn half_day_near(&self, days: f64) -> i64 {
        ((days + self.observer().longitude_days) * 2.0).floor() as i64
    }

    /// When the sun crosses the meridian at the start of a half day: at noon for an odd index.
    pub fn transit_days(&self, half_day: i64) -> f64 {
        let mean = half_day as f64 / 2.0 - self.observer().longitude_days;
        mean + self.ahead_of_mean_sun_radians(mean) / TAU
    }

    /// When the sun is highest or lowest, within a quarter of a day of [`Self::transit_days`].
    ///
    /// Between two turning points the sun only rises or only sinks, so it passes any altitude once
    /// at most. Usually it is lowest at an even index and highest at an odd one. Near the poles the
    /// season moves it more than the hour does. There it may turn either way, or not at all, and
    /// then the transit is returned.
    ///
    /// If the sun turns more than twice a day, the smaller turns are ignored. That happens only
    /// with a year of a few days, or a tilt near 90 degrees.
    pub fn turning_point_days(&self, half_day: i64) -> f64 {
        let transit = self.transit_days(half_day);
        let declination = self.declination_radians(transit);
        let (latitude_tan, declination_tan) =
            (self.observer().latitude_radians.tan(), declination.tan());
        if 1.0 + latitude_tan.abs() + declination_tan.abs()
            > SMALL_SEASONAL_SHARE * self.year_days()
        {
            return self.search_for_turn_days(transit);
        }
        let climb_per_day =
            (self.declination_radians(transit + SAMPLE_DAYS) - declination) / SAMPLE_DAYS;
        let side = if half_day % 2 == 0 { -1.0 } else { 1.0 };
        transit + climb_per_day / TAU * (side * latitude_tan - declination_tan) / TAU
    }

    fn search_for_turn_days(&self, transit_days: f64) -> f64 {
        let climb = |days| self.sun(days + SAMPLE_DAYS).0.y - self.sun(days - SAMPLE_DAYS).0.y;
        let [start, end] =
            [transit_days - FURTHEST_FROM_TRANSIT_DAYS, transit_days + FURTHEST_FROM_TRANSIT_DAYS]
                .map(|days| (days, climb(days)));
        if (start.1 < 0.0) == (end.1 < 0.0) {
            return transit_days;
        }
        find_crossing(start, end, climb)
    }
}
