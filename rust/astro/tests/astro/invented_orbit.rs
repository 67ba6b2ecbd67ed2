//! The sun and moon of a circular orbit.

use proptest::prelude::*;

use crate::support::*;

#[test]
fn the_noon_sun_marks_the_equinoxes_and_solstices() {
    let heavens = planet(360.0, 23.5, 30.0);
    for year in [-9998.0, 1.0, 9998.0] {
        for (month, degrees) in [(2.0, 60.0), (5.0, 83.5), (8.0, 60.0), (11.0, 36.5)] {
            let noon_on_the_16th = (year - 1.0) * 360.0 + (month - 1.0) * 30.0 + 15.5;
            let sun = heavens.sun(noon_on_the_16th);
            assert_near(sun.altitude_degrees(), degrees, 1e-6);
            assert_near(sun.azimuth_degrees(), 180.0, 1e-6);
        }
    }
}

#[test]
fn the_noon_sun_follows_a_sine_all_year() {
    let heavens = planet(360.0, 23.5, 30.0);
    for day in (0..360).map(f64::from) {
        let expected = 60.0 + 23.5 * (day - 45.0).to_radians().sin();
        assert_near(heavens.sun(day + 0.5).altitude_degrees(), expected, 0.5);
    }
}

#[test]
fn the_clock_keeps_true_solar_time() {
    let heavens = planet(112.0, 40.0, -35.0);
    for half_day in -224..224 {
        assert_eq!(heavens.transit_days(half_day), half_day as f64 / 2.0);
    }
}

#[test]
fn the_first_night_has_a_full_moon_overhead() {
    let heavens = planet(360.0, 0.0, 0.0);
    assert_near(heavens.moon(0.0).direction.altitude_degrees(), 90.0, 1e-5);
    assert_near(heavens.moon(0.0).illumination, 1.0, 1e-9);
    // A week before that, the waxing half moon stands in the east in the afternoon.
    assert_near(heavens.moon(-7.5).illumination, 0.5, 1e-5);
    assert_near(heavens.moon(-7.4).direction.azimuth_degrees(), 90.0, 1e-5);
}

proptest! {
    #![proptest_config(seeded(512))]

    #[test]
    fn the_moon_ages_evenly_under_any_orbit(
        year_days in 1..10_000,
        tilt in prop_oneof![Just(0.0), Just(90.0), 0.0..90.0],
        latitude in -90.0..=90.0,
        days in -1e6..1e6_f64,
    ) {
        let heavens = planet(f64::from(year_days), tilt, latitude);
        let age = (days / 30.0 + 0.5).rem_euclid(1.0);
        assert_near(heavens.moon_phase(days), age, 1e-6);
        let from_sun = degrees_apart(heavens.moon(days).direction, heavens.sun(days));
        assert_near(from_sun, 360.0 * age.min(1.0 - age), 1e-4);
        assert_near(heavens.moon(days).illumination, (1.0 - from_sun.to_radians().cos()) / 2.0, 1e-5);
    }
}
