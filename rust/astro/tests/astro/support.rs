//! Helpers that the tests share.

use astro::{CircularOrbit, Direction, Heavens, Observer, Orbit};
use clock::{Calendar, Date};
use glam::DVec3;
use proptest::test_runner::{Config, RngSeed};

pub const SECONDS_PER_DAY: f64 = 86_400.0;

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn earth(latitude_degrees: f64, longitude_degrees: f64) -> Heavens {
    Heavens::new(Orbit::earth(), Observer::new(latitude_degrees, longitude_degrees))
}

/// A planet whose spring equinox is at noon, an eighth of the way into the year.
pub fn planet(year_days: f64, tilt_degrees: f64, latitude_degrees: f64) -> Heavens {
    let equinox_days = (year_days / 8.0).floor() + 0.5;
    let moon =
        astro::MoonOrbit { period_days: 30.0, new_moon_days: -15.0, inclination_degrees: 0.0 };
    let orbit = CircularOrbit { year_days, equinox_days, tilt_degrees, moon };
    Heavens::new(Orbit::circular(orbit), Observer::new(latitude_degrees, 0.0))
}

pub fn midnight_days(year: i64, month: i64, day: i64) -> f64 {
    Calendar::Gregorian.day_index(Date::new(year, month, day)) as f64
}

pub fn toward(altitude_degrees: f64, azimuth_degrees: f64) -> Direction {
    let (up, level) = altitude_degrees.to_radians().sin_cos();
    let (east, north) = azimuth_degrees.to_radians().sin_cos();
    Direction(DVec3::new(level * east, up, -level * north))
}

pub fn degrees_apart(one: Direction, other: Direction) -> f64 {
    one.0.cross(other.0).length().atan2(one.0.dot(other.0)).to_degrees()
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected} +/- {tolerance}");
}

/// The largest of some errors, or NaN if any is.
pub fn worst(errors: impl IntoIterator<Item = f64>) -> f64 {
    errors.into_iter().map(f64::abs).max_by(f64::total_cmp).expect("there are errors to compare")
}
