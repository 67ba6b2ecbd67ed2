//! The sun that keeps a designer's hours.

use astro::FixedArc::{Day, Night};
use astro::{ASTRONOMICAL_DEGREES, Heavens, SUNRISE_DEGREES};
use proptest::prelude::*;

use crate::support::*;

fn any_heavens() -> impl Strategy<Value = Heavens> {
    let latitude = || prop_oneof![Just(90.0), Just(-90.0), Just(0.0), -90.0..90.0];
    let tilt = prop_oneof![Just(0.0), Just(90.0), 0.0..90.0];
    prop_oneof![
        (latitude(), -180.0..180.0).prop_map(|(latitude, longitude)| earth(latitude, longitude)),
        (tilt, latitude()).prop_map(|(tilt, latitude)| planet(112.0, tilt, latitude)),
    ]
}

proptest! {
    #![proptest_config(seeded(512))]

    #[test]
    fn it_rises_in_the_east_and_sets_in_the_west_on_time(
        heavens in any_heavens(),
        days in -1e3..1e3,
    ) {
        for (day_end, night_end, east) in [(Day(0.0), Night(1.0), true), (Day(1.0), Night(0.0), false)] {
            let sun = heavens.fixed_sun(days, day_end);
            assert_near(sun.altitude_degrees(), SUNRISE_DEGREES, 1e-9);
            assert_near(degrees_apart(sun, heavens.fixed_sun(days, night_end)), 0.0, 1e-9);
            prop_assert_eq!(sun.0.x > 0.0, east);
        }
    }

    #[test]
    fn it_climbs_from_a_dark_midnight_to_a_bright_midday(
        heavens in any_heavens(),
        days in -1e3..1e3,
    ) {
        let altitude = |arc| heavens.fixed_sun(days, arc).altitude_degrees();
        prop_assert!(altitude(Night(0.5)) < ASTRONOMICAL_DEGREES);
        prop_assert!(altitude(Day(0.5)) > 9.9);
        for share in (0..10).map(|step| f64::from(step) / 20.0) {
            prop_assert!(altitude(Day(share)) < altitude(Day(share + 0.05)));
            prop_assert!(altitude(Night(share)) > altitude(Night(share + 0.05)));
            assert_near(altitude(Day(share)), altitude(Day(1.0 - share)), 1e-9);
        }
    }

    #[test]
    fn the_moon_keeps_its_phase_and_its_distance_from_the_sun(
        days in 0.0..3e4,
        latitude in -90.0..90.0,
        share in 0.0..1.0,
        by_day: bool,
    ) {
        let heavens = earth(latitude, 75.0);
        let arc = if by_day { Day(share) } else { Night(share) };
        let (moon, true_moon) = (heavens.fixed_view(days, arc).moon(), heavens.moon(days));
        // Parallax moves each of the two moons by up to a degree.
        assert_near(moon.illumination, true_moon.illumination, 2.1_f64.to_radians() / 2.0);
        assert_near(
            degrees_apart(moon.direction, heavens.fixed_sun(days, arc)),
            degrees_apart(true_moon.direction, heavens.sun(days)),
            2.1,
        );
    }
}

#[test]
fn it_stands_higher_in_summer() {
    let heavens = planet(360.0, 23.5, 30.0);
    assert_near(heavens.fixed_sun(135.5, Day(0.5)).altitude_degrees(), 83.5, 1e-9);
    assert_near(heavens.fixed_sun(315.5, Day(0.5)).altitude_degrees(), 36.5, 1e-9);
}
