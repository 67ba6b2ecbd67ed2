//! Helpers for the tests that change a valid state or snapshot at random.

use cycle::{Calendar, CalendarSpec, Cause, FixedTime, Instant, Place, Refusal, When};
use proptest::prelude::*;
use proptest::sample::select;

use crate::Cycle;
use crate::support::*;

/// A changed number can stand for a fair passage of decades, which needn't be seen to its end.
const MOST_EVENTS_PULLED: usize = 300;

/// The same few clocks on every call: ordinary ones, and those at the ends of what is allowed.
pub fn clock_number(number: usize) -> Cycle {
    let invented = |hours_per_day, minutes_per_hour, seconds_per_minute| {
        let shape = CalendarSpec { month_lengths: vec![1, 2], ..CalendarSpec::default() };
        let spec = CalendarSpec { hours_per_day, minutes_per_hour, seconds_per_minute, ..shape };
        Calendar::invent(spec).unwrap()
    };
    let (calendar, place, datetime) = match number {
        0 => (Calendar::Gregorian, berlin(), "2025-03-30 01:00"),
        1 => (Calendar::Gregorian, place(-89.0, 179.0, -12.0), "9998-12-20 01:00"),
        2 => (Calendar::Gregorian, fixed_daylight(20.0, 3.0), "-9998-01-02 01:00"),
        3 => (invented(2, 2, 1), Place::default(), "0001-01-01 01:00"),
        _ => (invented(400, 400, 400), place(70.0, 0.0, 0.0), "9990-01-01 01:00"),
    };
    started(built(calendar, place, datetime))
}

/// Gives a clock every part that a state or a snapshot can have.
pub fn make_busy(cycle: &mut Cycle) -> Result<(), Refusal> {
    cycle.schedule("in", When::In { game_seconds: 1.0 })?;
    let date = cycle.now().date();
    cycle.schedule("at", When::At { date, hour: 1, minute: 1 })?;
    cycle.schedule("every", When::Every { game_seconds: 700.0 })?;
    cycle.schedule("daily", When::Daily { hour: 0, minute: 1 })?;
    cycle.schedule("weekly", When::Weekly { weekday: 6, hour: 0, minute: 0 })?;
    cycle.schedule("yearly", When::Yearly { month: 2, day: 2, hour: 0, minute: 0 })?;
    cycle.schedule("solar", When::Solar { event: "sunset", offset_minutes: -1.0 })?;
    advance(cycle, 2.0);
    advance(cycle, -1.0);
    cycle.change_place(|place| (place.utc_offset, place.longitude) = (3.0, 40.0))?;
    set(cycle, "00:01");
    cycle.fast_forward_to(1, 0, 3.0)?;
    cycle.interrupt();
    drain(cycle);
    cycle.fast_forward_to(0, 0, 3.0)
}

pub fn any_whole() -> impl Strategy<Value = i64> {
    let edges = vec![0, 10_001, 86_400_000_000, 4 * 10_i64.pow(14), i64::MAX / 2, i64::MAX];
    let near_edge = (select(edges), select(vec![1, -1]), -1..=1_i64)
        .prop_map(|(edge, sign, step)| (edge * sign).saturating_add(step));
    prop_oneof![near_edge, -40..40_i64, (any::<i64>(), 0..64).prop_map(|(it, bits)| it >> bits)]
}

pub fn any_real() -> impl Strategy<Value = f64> {
    let edges = vec![f64::NAN, f64::INFINITY, f64::MAX, 5e-324, 0.0, 1e-3, 24.0, 90.0, 1e3, 1e9];
    let signed = (select(edges), select(vec![1.0, -1.0])).prop_map(|(edge, sign)| edge * sign);
    prop_oneof![signed, -200.0..200.0, prop::num::f64::ANY]
}

pub fn assert_refused_or_sound(
    cycle: &mut Cycle,
    request: impl FnOnce(&mut Cycle) -> Result<(), Refusal>,
) {
    let before = state_of(cycle);
    if let Err(refusal) = request(cycle) {
        assert_eq!((refusal.cause, refusal.message.lines().count()), (Cause::Data, 1), "{refusal}");
        assert_eq!((drain(cycle), state_of(cycle)), (vec![], before));
        return;
    }
    for steady_seconds in [0.1, 0.5, 3.0, 1e4] {
        (0..MOST_EVENTS_PULLED).map_while(|_| cycle.next_event(false)).for_each(drop);
        cycle.tick(steady_seconds, &FixedTime { steady_seconds, ..FixedTime::EPOCH });
        assert_sound(cycle);
    }
}

fn assert_sound(cycle: &mut Cycle) {
    assert_eq!(cycle.calendar().check(cycle.now().date()), Ok(cycle.now().date()));
    assert!(cycle.alarms().is_sorted_by_key(|alarm| alarm.due.unwrap_or(Instant::NEVER)));
    assert!(cycle.now().sun_times().hours.iter().all(|(_, hours)| hours.is_finite()));
    assert!(cycle.now().sun().0.is_normalized() && cycle.now().moon().direction.0.is_normalized());
    let hours = cycle.almanac().hours_since_epoch(cycle.instant());
    assert!(cycle.cloud_settings().wind.drift_km(hours).is_finite() && cycle.rate().is_finite());
    assert!(cycle.place().to_scene().is_finite());

    let (mut other, saved) = (Cycle::default(), cycle.save_state());
    other.set_calendar(cycle.calendar().clone()).unwrap();
    // A new zone may reach a day further than the old, so the saved clock's own is needed. The
    // state holds the zone only if the game has changed it.
    other
        .change_place(|it| {
            if saved.get("utc_offset").is_none() {
                it.utc_offset = cycle.place().utc_offset;
            }
            if saved.get("time_zone").is_none() {
                it.time_zone = cycle.place().time_zone.clone();
            }
        })
        .unwrap();
    assert_eq!(other.load_state(&saved), Ok(()));
    assert_eq!(other.save_state(), saved);
}
