//! Bad input is refused at once, by name, and changes nothing.

use cycle::{Calendar, Cycle, Date, Time, When};

use crate::support::*;

const NOT_FINITE: [f64; 3] = [f64::NAN, f64::INFINITY, f64::NEG_INFINITY];
const CENTURY_SECONDS: f64 = 36_525.0 * DAY_SECONDS;

fn busy() -> Cycle {
    let mut cycle = running("2025-02-08 08:00");
    cycle.schedule("kept", When::Daily { hour: 9, minute: 0 }).unwrap();
    cycle.fast_forward_to(12, 0, 5.0).unwrap();
    cycle
}

fn bad(values: &[f64]) -> impl Iterator<Item = f64> {
    values.iter().copied().chain(NOT_FINITE)
}

#[test]
fn dates_and_times_that_do_not_exist() {
    let cycle = &mut busy();
    for extreme in [i64::MIN, i64::MAX] {
        assert_refused(cycle, "year", |it| it.set_year(extreme));
        assert_refused(cycle, "month", |it| it.set_month(extreme));
        assert_refused(cycle, "day", |it| it.set_day(extreme));
        assert_refused(cycle, "days", |it| {
            it.almanac().add_days(it.now().date(), extreme).map(drop)
        });
    }
    assert_refused(cycle, "month", |it| it.set_month(13));
    assert_refused(cycle, "day", |it| it.set_day(30));
    let time = |second| Time { hour: 1, minute: 2, second };
    assert_refused(cycle, "day", |it| it.set_datetime(Date::new(2025, 2, 30), time(0)));
    assert_refused(cycle, "second", |it| it.set_datetime(Date::new(2025, 2, 1), time(60)));
    assert_refused(cycle, "03/04/2025", |it| it.set_datetime_text("03/04/2025"));
    for hours in bad(&[-0.1, 24.01]) {
        assert_refused(cycle, "time_of_day", |it| it.set_time_of_day(hours));
    }
    for seconds in bad(&[1e12, -1e300]) {
        assert_refused(cycle, "total_seconds", |it| it.set_total_seconds(seconds));
    }
}

#[test]
fn places_that_do_not_exist() {
    let cycle = &mut busy();
    for value in bad(&[181.0, -1e300]) {
        assert_refused(cycle, "latitude", |it| it.change_place(|p| p.latitude = value));
        assert_refused(cycle, "longitude", |it| it.change_place(|p| p.longitude = value));
        assert_refused(cycle, "utc_offset", |it| it.change_place(|p| p.utc_offset = value));
        assert_refused(cycle, "day_start", |it| it.change_place(|p| p.day_start_hour = value));
        assert_refused(cycle, "sunrise", |it| it.change_place(|p| p.fixed_sunrise_hour = value));
        assert_refused(cycle, "sunset", |it| it.change_place(|p| p.fixed_sunset_hour = value));
    }
    assert_refused(cycle, "latitude", |it| it.change_place(|p| p.latitude = 91.0));
    assert_refused(cycle, "north", |it| it.change_place(|p| p.north_degrees = f64::NAN));
    assert_refused(cycle, "time_zone", |it| it.change_place(|p| p.time_zone = "Mars".into()));
}

#[test]
fn speeds_past_the_limit() {
    let cycle = &mut busy();
    for value in bad(&[0.0, -1.0]) {
        assert_refused(cycle, "day_length", |it| it.change_flow(|f| f.day_length_minutes = value));
    }
    for value in bad(&[2_880_001.0, -2_880_001.0]) {
        assert_refused(cycle, "speed", |it| it.change_flow(|flow| flow.speed = value));
        assert_refused(cycle, "night_speed", |it| it.change_flow(|flow| flow.night_speed = value));
    }
    assert_eq!(cycle.change_flow(|flow| flow.speed = 2_880_000.0), Ok(()));
}

#[test]
fn passages_past_the_limit() {
    let cycle = &mut busy();
    for seconds in bad(&[CENTURY_SECONDS + 1.0, -CENTURY_SECONDS - 1.0]) {
        assert_refused(cycle, "game_seconds", |it| it.advance(seconds));
        assert_refused(cycle, "real_seconds", |it| it.fast_forward_to(6, 0, seconds));
    }
    assert_refused(cycle, "hour", |it| it.advance_to(24, 0));
    assert_refused(cycle, "minute", |it| it.fast_forward_to(6, -1, 1.0));
    let cycle = &mut running("9998-12-31 12:00");
    assert_refused(cycle, "9998", |it| it.advance(DAY_SECONDS));
    assert_refused(cycle, "9998", |it| it.advance_to(6, 0));
}

#[test]
fn a_bad_alarm_does_not_replace_a_good_one() {
    let cycle = &mut busy();
    for value in bad(&[-1441.0, CENTURY_SECONDS + 1.0]) {
        assert_refused(cycle, "game_seconds", |it| {
            it.schedule("kept", When::In { game_seconds: value })
        });
        assert_refused(cycle, "game_seconds", |it| {
            it.schedule("kept", When::Every { game_seconds: value })
        });
        assert_refused(cycle, "game_seconds", |it| it.start_timer(value).map(drop));
        assert_refused(cycle, "offset_minutes", |it| {
            it.schedule("kept", When::Solar { event: "noon", offset_minutes: value })
        });
    }
    assert_refused(cycle, "game_seconds", |it| {
        it.schedule("kept", When::Every { game_seconds: 0.0 })
    });
    assert_refused(cycle, "id", |it| it.schedule("", When::Daily { hour: 9, minute: 0 }));
    assert_refused(cycle, "hour", |it| it.schedule("kept", When::Daily { hour: 24, minute: 0 }));
    assert_refused(cycle, "weekday", |it| {
        it.schedule("kept", When::Weekly { weekday: 7, hour: 9, minute: 0 })
    });
    assert_refused(cycle, "day", |it| {
        it.schedule("kept", When::Yearly { month: 2, day: 30, hour: 9, minute: 0 })
    });
    assert_refused(cycle, "day", |it| {
        it.schedule("kept", When::At { date: Date::new(2025, 2, 29), hour: 9, minute: 0 })
    });
    assert_refused(cycle, "sunrise", |it| {
        it.schedule("kept", When::Solar { event: "teatime", offset_minutes: 0.0 })
    });
}

#[test]
fn the_longest_advance_is_carried_out_in_full() {
    let mut cycle = started(built(Calendar::Gregorian, berlin(), "2000-01-01 12:00"));
    let log = advance_days(&mut cycle, 36_525.0);
    assert_eq!(passage(&log).len(), 3 * 36_525);
    assert_eq!(reading(&cycle), "2100-01-01 12:00:00");
}
