//! Zones that moved across the date line, and so skipped or repeated a whole day.

use cycle::{Cycle, Event, Instant, Place, SunEvent, When};

use crate::support::*;

/// Each zone, with the date two days before the one that it skipped.
const SKIPS: [(&str, &str); 4] = [
    ("Pacific/Apia", "2011-12-28"),
    ("Pacific/Kwajalein", "1993-08-19"),
    ("Pacific/Kiritimati", "1994-12-29"),
    ("Asia/Manila", "1844-12-29"),
];
/// Each zone, with a date shortly before its clocks went back by about a day.
const REPEATS: [(&str, &str); 3] = [
    ("Pacific/Kwajalein", "1969-09-28"),
    ("Pacific/Apia", "1892-07-02"),
    ("America/Juneau", "1867-10-17"),
];
const DAYS: usize = 5;

fn at_noon((time_zone, date): (&str, &str), place: Place) -> Cycle {
    running_in(Place { time_zone: time_zone.into(), ..place }, &format!("{date} 12:00"))
}

fn pass_days(cycle: &mut Cycle, handler: impl FnMut(&mut Cycle, &Event)) -> Log {
    cycle.advance(DAYS as f64 * DAY_SECONDS).unwrap();
    deliver_guarded(cycle, false, handler).0
}

#[test]
fn day_started_tells_each_new_day_number() {
    for zone in SKIPS.into_iter().chain(REPEATS) {
        for day_start_hour in [0.0, 0.5, 6.0, 9.0, 23.5, 24.0] {
            let mut cycle = at_noon(zone, Place { day_start_hour, ..Place::default() });
            cycle.schedule("shop", When::Daily { hour: 9, minute: 0 }).unwrap();
            let (mut shown, mut told) = (vec![cycle.now().day_number()], Vec::new());
            pass_days(&mut cycle, |cycle, event| {
                shown.push(cycle.now().day_number());
                if let Event::DayStarted(day_number) = event {
                    assert_eq!(*day_number, cycle.now().day_number(), "{zone:?} {day_start_hour}");
                    told.push(*day_number);
                }
            });
            shown.dedup();
            assert_eq!(told, shown[1..], "{zone:?} {day_start_hour}");
            assert!(told.is_sorted() && told.len() >= DAYS - 1, "{zone:?} {day_start_hour}");
        }
    }
}

#[test]
fn a_skipped_date_starts_only_if_some_of_its_day_is_left() {
    // 30 December 2011 would have been day 15339.
    for (day_start_hour, expected) in [
        (0.0, &["day 15340 at 00:00", "shop 15340 at 00:00", "shop 15340 at 09:00"][..]),
        (
            6.0,
            &[
                "day 15339 at 00:00",
                "shop 15339 at 00:00",
                "day 15340 at 06:00",
                "shop 15340 at 09:00",
            ],
        ),
    ] {
        let place = Place { day_start_hour, ..Place::default() };
        let mut cycle = at_noon(("Pacific/Apia", "2011-12-29"), place);
        cycle.schedule("shop", When::Daily { hour: 9, minute: 0 }).unwrap();
        cycle.advance(DAY_SECONDS).unwrap();
        let mut heard = Vec::new();
        deliver(&mut cycle, |cycle, event| {
            let time = &reading(cycle)[11..16];
            match event {
                Event::DayStarted(number) => heard.push(format!("day {number} at {time}")),
                Event::AlarmFired(id) => {
                    heard.push(format!("{id} {} at {time}", cycle.now().day_number()));
                }
                _ => {}
            }
        });
        assert_eq!(heard, expected);
    }
}

#[test]
fn a_fixed_sun_rises_and_sets_each_day_with_its_alarms() {
    for zone in SKIPS.into_iter().chain(REPEATS) {
        let mut cycle = at_noon(zone, fixed_daylight(6.0, 20.0));
        for event in ["sunrise", "sunset"] {
            cycle.schedule(event, When::Solar { event, offset_minutes: 0.0 }).unwrap();
        }
        let log = pass_days(&mut cycle, |cycle, event| match event {
            Event::SunRose => assert!(reading(cycle).ends_with("06:00:00"), "{zone:?}"),
            Event::SunSet => assert!(reading(cycle).ends_with("20:00:00"), "{zone:?}"),
            _ => {}
        });
        for (signal, id) in [(Event::SunRose, "sunrise"), (Event::SunSet, "sunset")] {
            let instants: Vec<Instant> = instants_of(&log, &signal);
            assert_eq!(instants_of(&log, &alarm(id)), instants, "{zone:?}");
            assert_eq!(instants.len(), DAYS, "{zone:?}");
        }
        assert_eq!(count(&log, |event| matches!(event, Event::DayPhaseChanged(_))), 4 * DAYS);
    }
}

#[test]
fn the_date_after_a_skipped_one_has_its_own_sun_times() {
    let cycle = at_noon(("Pacific/Apia", "2011-12-31"), fixed_daylight(6.0, 20.0));
    let hours = cycle.now().sun_times().hours;
    assert_eq!(hours[..2], [(SunEvent::Sunrise, 6.0), (SunEvent::Sunset, 20.0)]);
}
