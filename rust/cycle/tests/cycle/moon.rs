//! Moonrise and moonset, and a moon every night.

use cycle::{Cycle, Place};

use crate::support::*;

/// The moon's upper edge is on the horizon.
const MOONRISE_DEGREES: f64 = -0.83;

/// The first minute of the day in which the moon rises, and that in which it sets.
fn watch_a_day(cycle: &mut Cycle) -> [Option<f64>; 2] {
    let is_up = |cycle: &Cycle| cycle.now().moon().direction.altitude_degrees() > MOONRISE_DEGREES;
    let (date, mut seen) = (cycle.now().date(), [None; 2]);
    while cycle.now().date() == date {
        let (was_up, hours) = (is_up(cycle), cycle.now().time_of_day());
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
            let (times, date) = (cycle.now().moon_times(), cycle.now().date());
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
fn a_moon_every_night_is_full_and_rises_at_sunset() {
    let mut cycle = running_in(place(51.5, -0.1, 0.0), "2025-01-30 00:00");
    cycle.change_moon(|moon| moon.is_full_every_night = true).unwrap();
    for _night in 0..30 {
        assert_near(cycle.now().moon().illumination, 1.0, 1e-9);
        assert_eq!(cycle.now().moon_phase(), 0.5);
        let sun_hours = cycle.now().sun_times().hours;
        let sunset = sun_hours.iter().find(|(event, _)| event.name() == "sunset").unwrap().1;
        assert_near(cycle.now().moon_times().rise.unwrap(), sunset - 0.2, 0.05);
        advance_days(&mut cycle, 1.0);
    }
}
