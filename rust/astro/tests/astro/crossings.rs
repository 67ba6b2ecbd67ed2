//! Turning points, and the crossings between them.

use std::cell::Cell;
use std::f64::consts::PI;

use astro::{CIVIL_DEGREES, Heavens, SUNRISE_DEGREES, find_crossing};
use proptest::prelude::*;

use crate::support::*;

/// How far the sun goes back against its trend between two turning points.
fn backtrack_degrees(heavens: &Heavens, half_day: i64) -> f64 {
    const SAMPLES: i32 = 100;
    let [start, end] = [half_day, half_day + 1].map(|index| heavens.turning_point_days(index));
    assert!(start < end, "{start} comes after {end}");
    let altitude = |days| heavens.sun(days).altitude_degrees();
    let trend = (altitude(end) - altitude(start)).signum();
    let mut furthest = f64::NEG_INFINITY;
    worst((0..=SAMPLES).map(|sample| {
        let progress =
            trend * altitude(start + (end - start) * f64::from(sample) / f64::from(SAMPLES));
        furthest = furthest.max(progress);
        furthest - progress
    }))
}

fn crossing(heavens: &Heavens, half_day: i64, degrees: f64, calls: &Cell<u32>) -> Option<f64> {
    let height = |days| heavens.sun(days).0.y - degrees.to_radians().sin();
    let [start, end] = [half_day, half_day + 1]
        .map(|index| heavens.turning_point_days(index))
        .map(|days| (days, height(days)));
    ((start.1 < 0.0) != (end.1 < 0.0)).then(|| {
        find_crossing(start, end, |days| {
            calls.set(calls.get() + 1);
            height(days)
        })
    })
}

const LATITUDES: [f64; 12] =
    [0.0, 23.0, -45.0, 66.5, -80.0, 88.0, 89.5, -89.8, 89.93, 89.99, 90.0, -90.0];

#[test]
fn the_real_sun_only_rises_or_sinks_between_turning_points() {
    for latitude in LATITUDES {
        let heavens = earth(latitude, 100.0);
        let error = worst((40_000..40_732).map(|half_day| backtrack_degrees(&heavens, half_day)));
        assert!(error < 0.001, "{error} degrees at latitude {latitude}");
    }
}

#[test]
fn an_invented_sun_only_rises_or_sinks_between_turning_points() {
    for (year_days, steepest_tilt) in [(360, 80.0), (112, 70.0), (28, 45.0)] {
        for tilt in [0.0, 23.5, steepest_tilt] {
            for latitude in LATITUDES {
                let heavens = planet(year_days as f64, tilt, latitude);
                let half_days = -year_days..year_days;
                let error = worst(half_days.map(|half_day| backtrack_degrees(&heavens, half_day)));
                assert!(error < 0.001, "{error} degrees at {year_days}, {tilt}, {latitude}");
            }
        }
    }
}

#[test]
fn turning_points_keep_their_order_under_the_wildest_orbits() {
    for (year_days, tilt) in [(1, 90.0), (1, 23.5), (2, 90.0), (3, 60.0), (8, 90.0), (360, 90.0)] {
        for latitude in LATITUDES {
            let heavens = planet(year_days as f64, tilt, latitude);
            for half_day in -2 * year_days..2 * year_days {
                assert_near(heavens.turning_point_days(half_day), half_day as f64 / 2.0, 0.2499);
            }
        }
    }
}

#[test]
fn the_sun_is_due_south_at_an_odd_transit_and_due_north_at_an_even_one() {
    for longitude in [-180.0, -74.0, 0.0, 139.7, 180.0] {
        let heavens = earth(50.0, longitude);
        for half_day in (-700..700).step_by(7) {
            let sun = heavens.sun(heavens.transit_days(half_day));
            assert_near(sun.0.x, 0.0, 0.005_f64.to_radians());
            assert_eq!(sun.0.z > 0.0, half_day % 2 != 0);
        }
    }
}

#[test]
fn the_pole_has_one_sunrise_and_one_sunset_a_year() {
    let pole = earth(90.0, 0.0);
    let first = pole.half_day_near(midnight_days(2025, 1, 1));
    let days: Vec<_> = (first..first + 730)
        .filter_map(|half_day| crossing(&pole, half_day, SUNRISE_DEGREES, &Cell::new(0)))
        .map(f64::floor)
        .collect();
    assert_eq!(days, [midnight_days(2025, 3, 18), midnight_days(2025, 9, 24)]);
}

#[test]
fn a_crossing_takes_few_steps() {
    let (heavens, calls) = (earth(52.0, 5.0), Cell::new(0));
    let found = (40_000..40_730)
        .flat_map(|half_day| [SUNRISE_DEGREES, CIVIL_DEGREES].map(|degrees| (half_day, degrees)))
        .filter_map(|(half_day, degrees)| crossing(&heavens, half_day, degrees, &calls))
        .count();
    assert_eq!(found, 1460);
    assert!(calls.get() <= 4 * 1460, "{} steps", calls.get());
}

#[test]
fn a_zero_at_either_end_is_the_crossing() {
    assert_eq!(find_crossing((2.0, 0.0), (3.0, -1.0), |days| 2.0 - days), 2.0);
    assert_eq!(find_crossing((2.0, -1.0), (3.0, 0.0), |days| days - 3.0), 3.0);
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn a_known_root_is_found_whatever_the_shape_of_the_curve(
        root in prop_oneof![0.001..0.999, 1e-4..0.01, 0.99..0.9999],
        shape in 0..4_usize,
        sign in prop_oneof![Just(1.0), Just(-1.0)],
    ) {
        let curves: [fn(f64) -> f64; 4] =
            [|x| (PI * x).cos(), |x| x, |x| x * x * x, |x| (8.0 * x).exp()];
        let height = |days: f64| sign * (curves[shape](days) - curves[shape](root));
        let found = find_crossing((0.0, height(0.0)), (1.0, height(1.0)), height);
        assert_near(found, root, 0.1 / SECONDS_PER_DAY);
    }

    #[test]
    fn the_sun_passes_the_level_within_a_tenth_of_a_second_of_its_crossing(
        half_day in -8_700_000..5_800_000_i64,
        latitude in prop_oneof![-90.0..90.0, 89.0..90.0_f64],
        share in prop_oneof![0.001..0.999, 1e-6..1e-3],
    ) {
        let heavens = earth(latitude, 20.0);
        let altitude = |days| heavens.sun(days).altitude_degrees();
        let [start, end] = [half_day, half_day + 1].map(|index| heavens.turning_point_days(index));
        let level = altitude(start) + share * (altitude(end) - altitude(start));
        let days = crossing(&heavens, half_day, level, &Cell::new(0)).unwrap();
        prop_assert!((start..=end).contains(&days));
        let [before, after] = [-0.1, 0.1].map(|seconds| altitude(days + seconds / SECONDS_PER_DAY));
        prop_assert!((before < level) != (after < level), "{before}, {after} miss {level}");
    }
}
