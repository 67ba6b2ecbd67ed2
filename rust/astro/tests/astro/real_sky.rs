//! The real sun and moon against JPL DE421 and NREL's SPA. `--nocapture` shows the worst errors.

use clock::{Calendar, Clock, Instant, TimeZone};
use proptest::prelude::*;
use solar_positioning::time::JulianDate;
use solar_positioning::{Location, SolarPositions, delta_t};

use crate::support::*;

const POSITIONS: &str = include_str!("../../../../tests/reference/positions.csv");
const EVENTS: &str = include_str!("../../../../tests/reference/events.csv");

/// Each row's time in days, and its other columns.
pub fn rows(table: &str) -> impl Iterator<Item = (f64, &str)> {
    let clock = Clock::new(Calendar::Gregorian, TimeZone::UTC);
    table.lines().skip(1).map(move |line| {
        let (utc, others) = line.split_once(',').expect("a row has columns");
        let instant = clock.parse(utc, Instant::EPOCH).expect("a row starts with a time");
        (instant.seconds() / SECONDS_PER_DAY, others)
    })
}

fn positions() -> Vec<(f64, [f64; 7])> {
    let numbers = |columns: &str| {
        let mut cells = columns.split(',').map(|cell| cell.parse().expect("a cell is a number"));
        std::array::from_fn(|_| cells.next().expect("a row has every column"))
    };
    let positions: Vec<_> = rows(POSITIONS).map(|(days, others)| (days, numbers(others))).collect();
    assert_eq!(positions.len(), 600);
    positions
}

pub fn event_days(name: &str) -> impl Iterator<Item = f64> {
    rows(EVENTS).filter(move |(_, event)| *event == name).map(|(days, _)| days)
}

#[test]
fn the_sun_matches_the_table() {
    let error = worst(positions().into_iter().map(|(days, row)| {
        let [latitude, longitude, azimuth, altitude, ..] = row;
        degrees_apart(earth(latitude, longitude).sun(days), toward(altitude, azimuth))
    }));
    println!("sun: {error:.5} degrees");
    assert!(error < 0.005, "{error}");
}

#[test]
fn the_moon_matches_the_table() {
    let error = worst(positions().into_iter().map(|(days, row)| {
        let [latitude, longitude, _, _, azimuth, altitude, _] = row;
        degrees_apart(earth(latitude, longitude).moon(days).direction, toward(altitude, azimuth))
    }));
    println!("moon: {error:.5} degrees");
    assert!(error < 0.02, "{error}");
}

#[test]
fn the_lit_fraction_matches_the_table() {
    let error = worst(positions().into_iter().map(|(days, [latitude, longitude, .., lit])| {
        earth(latitude, longitude).moon(days).illumination - lit
    }));
    println!("lit fraction: {error:.5}");
    assert!(error < 0.005, "{error}");
}

#[test]
fn the_sun_crosses_the_equator_at_each_equinox() {
    // The sun's 0.005 degrees are this much of its yearly path.
    const TOLERANCE_DAYS: f64 = 0.005 / 360.0 * 365.25;
    const PARALLAX_DEGREES: f64 = 8.794 / 3600.0;
    let pole = earth(90.0, 0.0);
    let declination = |days| pole.sun(days).altitude_degrees() + PARALLAX_DEGREES;
    for (name, northward) in [("march_equinox", 1.0), ("september_equinox", -1.0)] {
        assert_eq!(event_days(name).count(), 3);
        for days in event_days(name) {
            assert!(northward * declination(days - TOLERANCE_DAYS) < 0.0, "{name} at {days}");
            assert!(northward * declination(days + TOLERANCE_DAYS) > 0.0, "{name} at {days}");
        }
    }
}

#[test]
fn the_sun_turns_back_at_each_solstice() {
    let pole = earth(90.0, 0.0);
    for (name, north) in [("june_solstice", 1.0), ("december_solstice", -1.0)] {
        assert_eq!(event_days(name).count(), 3);
        for days in event_days(name) {
            let height = |days| north * pole.sun(days).altitude_degrees();
            assert_near(height(days), 23.435, 0.01);
            assert!(height(days) > height(days - 0.1).max(height(days + 0.1)), "{name} at {days}");
        }
    }
}

#[test]
fn the_phase_is_a_whole_quarter_at_each_quarter() {
    let heavens = earth(51.5, -0.1);
    let quarters = ["new_moon", "first_quarter", "full_moon", "last_quarter"];
    for (name, phase) in quarters.into_iter().zip([0.0, 0.25, 0.5, 0.75]) {
        let error_degrees =
            worst(event_days(name).map(|days| {
                360.0 * ((heavens.moon_phase(days) - phase + 0.5).rem_euclid(1.0) - 0.5)
            }));
        println!("{name}: {error_degrees:.5} degrees");
        assert!(error_degrees < 0.02, "{name}: {error_degrees}");
    }
}

#[test]
fn the_sun_agrees_with_spa() {
    for (years, tolerance_degrees) in [(1000..3000, 0.005), (-500..1000, 0.01)] {
        let samples = years.clone().flat_map(|year| (1..=12).map(move |month| (year, month)));
        let error = worst(samples.map(|(year, month)| {
            let spread = ((year * 12 + month) as f64 * 0.618_034).rem_euclid(1.0);
            let days = midnight_days(year, month, 1) + 28.0 * spread;
            let latitude = 180.0 * (spread * 97.0).fract() - 90.0;
            let longitude = 360.0 * (spread * 53.0).fract() - 180.0;
            let delta_t_seconds = delta_t::estimate(year as f64 + month as f64 / 12.0).unwrap();
            let time = JulianDate::new(days + 2_440_587.5, delta_t_seconds).unwrap();
            let place = Location { latitude, longitude };
            let spa = SolarPositions::new().at_from_julian(time, place, 0.0, None).unwrap();
            let expected = toward(spa.elevation_angle(), spa.azimuth());
            degrees_apart(earth(latitude, longitude).sun(days), expected)
        }));
        println!("SPA in {years:?}: {error:.5} degrees");
        assert!(error < tolerance_degrees, "{years:?}: {error}");
    }
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn earlier_queries_change_no_answer(
        start_days in -4e6..2.9e6_f64,
        // The caches hold 4 days of the moon and 32 of the sun, so these both hit and evict.
        offsets_days in prop::collection::vec(prop_oneof![-3.0..3.0, -70.0..70.0], 1..30),
    ) {
        let used = earth(48.0, 11.0);
        for days in offsets_days.into_iter().map(|offset: f64| start_days + offset) {
            let fresh = || earth(48.0, 11.0);
            let half_day = used.half_day_near(days);
            prop_assert_eq!(used.sun(days), fresh().sun(days));
            prop_assert_eq!(used.moon(days), fresh().moon(days));
            prop_assert_eq!(used.moon_phase(days), fresh().moon_phase(days));
            prop_assert_eq!(used.turning_point_days(half_day), fresh().turning_point_days(half_day));
        }
    }
}
