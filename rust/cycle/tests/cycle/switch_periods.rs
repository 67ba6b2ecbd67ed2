//! The periods that a switch's properties become, and how it fades.

use cycle::weather::Kind;
use cycle::{
    Calendar, CalendarSpec, Cycle, Event, Fade, Period, Phase, SwitchBy, SwitchChange, SwitchTimes,
};

use crate::support::*;

const KEY: i64 = 1;
const ANY_WEATHER: i64 = (1 << Kind::ALL.len()) - 1;

fn times(by: SwitchBy) -> SwitchTimes {
    SwitchTimes { by, weather_kinds: ANY_WEATHER, ..SwitchTimes::default() }
}

fn hours(on_hour: f64, off_hour: f64) -> SwitchTimes {
    times(SwitchBy::Hours { on_hour, off_hour })
}

/// Whether it is on in the middle of each hour of a day, as `#` and `.`.
fn day_of(cycle: &mut Cycle, times: SwitchTimes) -> String {
    cycle.watch_switch(KEY, times);
    let hours = 0..cycle.calendar().day_shape().hours_per_day();
    let mark = |hour| {
        cycle.set_time_of_day(hour as f64 + 0.5).unwrap();
        drain(cycle);
        if cycle.is_switch_due(KEY) { '#' } else { '.' }
    };
    hours.map(mark).collect()
}

#[test]
fn hours_are_within_a_day_or_past_midnight_and_equal_ones_are_never() {
    let spec = CalendarSpec { hours_per_day: 6, ..CalendarSpec::default() };
    let mut cycle = running("00:00");
    cycle.set_calendar(Calendar::invent(spec).unwrap()).unwrap();
    for (on_hour, off_hour, expected) in [
        (1.0, 4.0, ".###.."),
        (4.0, 1.0, "#...##"),
        (0.0, 6.0, "######"),
        (0.0, 9.0, "######"),
        (2.0, 0.0, "..####"),
        (2.0, 9.0, "..####"),
        (9.0, 2.0, "##...."),
        (6.0, 0.0, "......"),
        (7.0, 9.0, "......"),
        (0.0, 0.0, "......"),
        (3.0, 3.0, "......"),
        (3.002, 3.001, "######"),
    ] {
        assert_eq!(
            day_of(&mut cycle, hours(on_hour, off_hour)),
            expected,
            "{on_hour} to {off_hour}"
        );
    }
}

#[test]
fn each_set_of_phases_means_just_those() {
    for (time, phase) in [
        ("01:00", Phase::Night),
        ("05:30", Phase::Dawn),
        ("12:00", Phase::Day),
        ("18:35", Phase::Dusk),
    ] {
        let mut cycle = running(time);
        assert_eq!(cycle.now().phase(), phase);
        for flags in 0..16 {
            let is_on = cycle.watch_switch(KEY, times(SwitchBy::Phases(flags)));
            assert_eq!(is_on, flags >> phase as i64 & 1 == 1, "{flags:b} at {time}");
        }
    }
}

#[test]
fn the_weather_and_both_periods_must_agree_whatever_their_priorities() {
    let period = |from_hour, to_hour, priority| {
        Some(Period { from_hour, to_hour, priority, ..Period::default() })
    };
    let both = SwitchTimes {
        only_during: period(2.0, 9.0, 5),
        never_during: period(4.0, 5.0, -5),
        ..hours(0.0, 7.0)
    };
    let mut cycle = running("00:00");
    assert_eq!(day_of(&mut cycle, both.clone()), "..##.##.................");
    for weather_kinds in [0, 1 << Kind::Rain as i64] {
        assert!(!day_of(&mut cycle, SwitchTimes { weather_kinds, ..both.clone() }).contains('#'));
    }
    let all_day = SwitchTimes { only_during: period(3.0, 3.0, 0), ..hours(0.0, 24.0) };
    assert!(!day_of(&mut cycle, all_day).contains('.'), "a period's equal hours last a day");
}

#[test]
fn time_does_not_stop_for_a_switch_and_only_a_new_place_is_sudden() {
    let mut cycle = running("12:00");
    cycle.watch_switch(KEY, times(SwitchBy::Phases(1 << Phase::Night as i64)));
    let log = advance_days(&mut cycle, 3.0);
    assert_eq!(count(&log, |it| matches!(it, Event::PeriodChanged { .. })), 0);
    assert_eq!(cycle.take_switch_changes(), []);
    advance_days(&mut cycle, 0.5);
    cycle.change_place(|it| it.longitude = 180.0).unwrap();
    let change = |is_on, is_sudden| SwitchChange { key: KEY, is_on, is_sudden };
    assert_eq!(cycle.take_switch_changes(), [change(true, false), change(false, true)]);
}

#[test]
fn a_fade_goes_on_during_a_wait_and_a_change_that_is_undone_needs_none() {
    let mut fade = Fade::default();
    fade.set_due(true, || 0.0);
    fade.step(0.25, 1.0);
    fade.set_due(false, || 0.5);
    fade.step(0.25, 1.0);
    assert_eq!((fade.is_on(), fade.level()), (true, 0.5));
    fade.set_due(true, || 9.0);
    fade.step(0.75, 1.0);
    assert!(fade.is_on() && fade.is_at_rest());
    fade.set_due(false, || 0.0);
    fade.step(0.0, 0.0);
    assert_eq!((fade.is_on(), fade.level(), fade.is_at_rest()), (false, 0.0, true));
}
