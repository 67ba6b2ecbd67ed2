//! Moonrise and moonset, a moon every night, and the light during eclipses.

use cycle::sky::Lighting;
use cycle::{Cycle, Needs, Place};

use crate::support::*;

/// The moon's upper edge is on the horizon.
const MOONRISE_DEGREES: f64 = -0.83;

fn clear(place: Place, datetime: &str) -> Cycle {
    let mut cycle = running_in(place, datetime);
    cycle.change_weather(|weather| weather.cloud_cover = 0.0).unwrap();
    cycle
}

fn lighting(cycle: &mut Cycle) -> Lighting {
    cycle.scenery(Needs::default()).lighting
}

/// The first minute of the day in which the moon rises, and that in which it sets.
fn watch_a_day(cycle: &mut Cycle) -> [Option<f64>; 2] {
    let is_up = |cycle: &Cycle| cycle.moon().direction.altitude_degrees() > MOONRISE_DEGREES;
    let (date, mut seen) = (cycle.date(), [None; 2]);
    while cycle.date() == date {
        let (was_up, hours) = (is_up(cycle), cycle.time_of_day());
        advance(cycle, MINUTE_SECONDS);
        if is_up(cycle) != was_up {
            seen[usize::from(was_up)].get_or_insert(hours + 0.5 / 60.0);
        }
    }
    seen
}

#[test]
fn moon_times_are_when_the_moon_is_seen_to_rise_and_set() {
    let cycles = [
        running_in(berlin(), "2025-03-10 00:00"),
        running_in(place(-44.0, -176.58, 12.75), "2024-06-01 00:00"),
        running_in(place(69.66, 18.82, 1.0), "2021-12-01 00:00"),
        running_in(fixed_daylight(6.0, 20.0), "2025-01-01 00:00"),
        started(built(months_of(30, 12), Place::default(), "00:00")),
    ];
    for mut cycle in cycles {
        let mut missing = 0;
        for _day in 0..32 {
            let (times, date) = (cycle.moon_times(), cycle.date());
            for (told, seen) in [times.rise, times.set].into_iter().zip(watch_a_day(&mut cycle)) {
                assert_eq!(told.is_some(), seen.is_some(), "{date} in {:?}", cycle.place());
                assert_near(told.unwrap_or(0.0), seen.unwrap_or(0.0), 0.51 / 60.0);
                missing += usize::from(told.is_none());
            }
        }
        assert!(missing >= 2, "a month has a day with no rise, and one with no set");
    }
}

#[test]
fn a_moon_every_night_is_full_and_lights_even_the_night_of_a_new_one() {
    let mut cycle = clear(place(51.5, -0.1, 0.0), "2025-01-30 00:00");
    assert_eq!(lighting(&mut cycle).moon.energy, 0.0);
    cycle.change_place(|place| place.moon_every_night = true).unwrap();
    for _night in 0..30 {
        assert_near(cycle.moon().illumination, 1.0, 1e-9);
        assert_eq!(cycle.moon_phase(), 0.5);
        assert!(lighting(&mut cycle).moon.energy > 0.1);
        assert!(cycle.illuminance_lux() > 0.1);
        let sun_hours = cycle.sun_times().hours;
        let sunset = sun_hours.iter().find(|(event, _)| event.name() == "sunset").unwrap().1;
        assert_near(cycle.moon_times().rise.unwrap(), sunset - 0.2, 0.05);
        advance_days(&mut cycle, 1.0);
    }
}

#[test]
fn totality_is_as_dark_as_twilight() {
    let mut cycle = clear(place(32.78, -96.8, 0.0), "2024-04-08 17:20");
    let (full_lux, full) = (cycle.illuminance_lux(), lighting(&mut cycle));
    assert_eq!(cycle.sun_visibility(), 1.0);
    set(&mut cycle, "18:10");
    assert_near(cycle.illuminance_lux() / full_lux, cycle.sun_visibility(), 0.05);
    set(&mut cycle, "18:42:40");
    let total = lighting(&mut cycle);
    assert_eq!((cycle.sun_visibility(), total.sun.energy), (0.0, 0.0));
    assert!((2.0..585.0).contains(&cycle.illuminance_lux()));
    assert!(total.palette.zenith.y < 0.25 * full.palette.zenith.y);
    assert!(total.palette.ambient.y > 0.02);
}

#[test]
fn an_eclipsed_moon_gives_hardly_any_light() {
    let mut cycle = clear(place(40.7, -74.0, 0.0), "2025-03-14 03:30");
    let (full_lux, full) = (cycle.illuminance_lux(), lighting(&mut cycle));
    set(&mut cycle, "06:59");
    assert!(cycle.illuminance_lux() < 0.01 * full_lux);
    assert!(lighting(&mut cycle).moon.energy < 0.05 * full.moon.energy);
}
