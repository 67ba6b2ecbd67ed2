//! Where no table reaches, the sky must still behave like Earth's.

use astro::Direction;
use proptest::prelude::*;

use crate::support::*;

fn years() -> impl Iterator<Item = i64> {
    (-9998..9998).step_by(499).chain([9998])
}

fn days_of(year: i64) -> impl Iterator<Item = f64> {
    (0..365).map(move |day| midnight_days(year, 1, 1) + f64::from(day))
}

#[test]
fn the_seasons_keep_their_strength_and_their_months() {
    let pole = earth(90.0, 0.0);
    for year in years() {
        let declination = |days| pole.sun(days).altitude_degrees();
        // Earth's tilt swings between 22.1 and 24.5 degrees.
        assert_near(worst(days_of(year).map(declination)), 23.3, 1.2);
        let spring = days_of(year).find(|days| declination(*days) > 0.0).unwrap();
        assert_near(spring, midnight_days(year, 3, 21), 7.0);
    }
}

#[test]
fn noon_stays_near_twelve() {
    let greenwich = earth(51.5, 0.0);
    for year in years() {
        let late_minutes = |days: f64| {
            let noon = days + 0.5;
            (greenwich.transit_days(greenwich.half_day_near(noon)) - noon) * 1440.0
        };
        let mean_minutes = days_of(year).map(late_minutes).sum::<f64>() / 365.0;
        assert_near(mean_minutes, 0.0, 5.0);
        // The tilt swings noon by 9 to 11 minutes, and the orbit's shape by up to 9 more.
        let swing_minutes = worst(days_of(year).map(|days| late_minutes(days) - mean_minutes));
        assert!((9.0..20.0).contains(&swing_minutes), "{swing_minutes} minutes in {year}");
    }
}

#[test]
fn the_moon_keeps_its_month_and_its_path() {
    let heavens = earth(0.0, 0.0);
    for year in years() {
        for days in days_of(year).take(60) {
            let phase = heavens.moon_phase(days);
            let daily_degrees = 360.0 * (heavens.moon_phase(days + 1.0) - phase).rem_euclid(1.0);
            assert_near(daily_degrees, 12.6, 2.1);
            // Its orbit leans by up to 5.3 degrees, and parallax adds one more.
            let from_sun = degrees_apart(heavens.moon(days).direction, heavens.sun(days));
            assert_near(from_sun, 360.0 * phase.min(1.0 - phase), 6.4);
        }
    }
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn every_answer_is_in_range_anywhere_at_any_time(
        days in midnight_days(-9999, 12, 1)..midnight_days(9999, 2, 1),
        latitude in prop_oneof![Just(90.0), Just(-90.0), -90.0..90.0],
        longitude in prop_oneof![Just(180.0), Just(-180.0), -180.0..180.0],
    ) {
        let heavens = earth(latitude, longitude);
        let (sun, moon) = (heavens.sun(days), heavens.moon(days));
        for direction in [sun, moon.direction].into_iter().flat_map(|it| [it, it.refracted()]) {
            let Direction(vector) = direction;
            assert_near(vector.length(), 1.0, 1e-12);
            prop_assert!((0.0..360.0).contains(&direction.azimuth_degrees()));
        }
        prop_assert!((0.0..=1.0).contains(&moon.illumination));
        prop_assert!((0.0..1.0).contains(&heavens.moon_phase(days)));
        let minute_later = heavens.sun(days + 60.0 / SECONDS_PER_DAY);
        assert_near(degrees_apart(sun, minute_later), 0.24, 0.015);
    }
}
