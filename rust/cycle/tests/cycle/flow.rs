//! Time that passes by itself.

use cycle::{Calendar, Date, Event, FixedTime, Instant, Phase, Place, Span, Stage, Time, When};

use crate::support::*;

#[test]
fn the_first_tick_shows_everything_once_even_when_paused() {
    let mut cycle = built(Calendar::Gregorian, fixed_daylight(0.0, 12.0), "2025-04-08 00:00");
    cycle.change_flow(|flow| flow.paused = true).unwrap();
    cycle.start(Stage::Running, &FixedTime::EPOCH);
    assert_eq!(drain(&mut cycle), []);
    let expected = [
        Event::YearChanged(2025),
        Event::SeasonChanged(0),
        Event::DateChanged(Date::new(2025, 4, 8)),
        Event::HourChanged(0),
        minute(0, 0),
        Event::DayPhaseChanged(Phase::Day),
    ];
    assert_eq!(events(&tick(&mut cycle, 5.0)), expected);
    assert_eq!(tick(&mut cycle, 5.0), []);
}

#[test]
fn a_day_takes_as_long_at_any_tick_rate() {
    for ticks_per_second in [30, 60] {
        let mut cycle = running("2025-04-08 08:00:30");
        cycle.change_flow(|flow| flow.day_length_minutes = 24.0).unwrap();
        let log: Log = (0..1440 * ticks_per_second)
            .flat_map(|_| tick(&mut cycle, 1.0 / f64::from(ticks_per_second)))
            .collect();
        assert_eq!(cycle.instant(), utc("2025-04-09 08:00:30"));
        let minutes: Vec<_> = events(&log).into_iter().filter(is_minute).collect();
        let expected: Vec<_> = (481..481 + 1440).map(|n| minute(n / 60 % 24, n % 60)).collect();
        assert_eq!(minutes, expected);
    }
}

#[test]
fn nothing_drifts_at_any_rate_or_year() {
    const TICKS: i32 = 20_000;
    for year in [-9990, 1, 2025, 9990] {
        for (speed, ticks_per_second) in
            [(1e-7, 144.0), (1.0 / 3.0, 60.0), (-1.7, 7.0), (977.0, 240.0)]
        {
            let mut cycle = running("2025-04-08 08:00");
            cycle.set_year(year).unwrap();
            cycle.change_flow(|flow| flow.speed = speed).unwrap();
            let start = cycle.instant();
            for _ in 0..TICKS {
                tick(&mut cycle, 1.0 / ticks_per_second);
            }
            let expected_seconds = f64::from(TICKS) / ticks_per_second * speed * 30.0;
            assert_near((cycle.instant() - start).seconds(), expected_seconds, 1e-6);
        }
    }
}

#[test]
fn a_month_of_thirty_days_takes_a_real_day() {
    let mut cycle = started(built(months_of(30, 12), Place::default(), "0001-01-01 00:00"));
    assert_eq!(events(&tick(&mut cycle, 2.0)), [minute(0, 1)]);
    tick(&mut cycle, DAY_SECONDS - 2.0);
    assert_eq!(reading(&cycle), "0001-02-01 00:00:00");
}

#[test]
fn twelve_months_of_ten_days_turn_the_season_every_thirty() {
    let mut cycle = started(built(months_of(10, 12), Place::default(), "0001-01-01 00:00"));
    cycle.change_flow(|flow| flow.day_length_minutes = 144.0).unwrap();
    tick(&mut cycle, 0.1);
    assert_eq!(cycle.now().time().second, 1);
    let mut log = advance_days(&mut cycle, 120.0);
    log.retain(|(_, event)| matches!(event, Event::SeasonChanged(_) | Event::YearChanged(_)));
    let on = |day: f64, event| (after(Instant::EPOCH, day * DAY_SECONDS), event);
    let expected = [
        on(30.0, Event::SeasonChanged(1)),
        on(60.0, Event::SeasonChanged(2)),
        on(90.0, Event::SeasonChanged(3)),
        on(120.0, Event::YearChanged(2)),
        on(120.0, Event::SeasonChanged(0)),
    ];
    assert_eq!(log, expected);
}

#[test]
fn every_hold_must_be_released() {
    let mut cycle = running("2025-04-08 08:00");
    for reason in ["menu", "indoors", "menu"] {
        cycle.hold(reason);
    }
    cycle.release("menu");
    cycle.release("never held");
    assert_eq!(cycle.holds().collect::<Vec<_>>(), ["indoors"]);
    assert_eq!(tick(&mut cycle, 60.0), []);
    cycle.release("indoors");
    assert_eq!(events(&tick(&mut cycle, 2.0)), [minute(8, 1)]);
}

#[test]
fn a_pause_stops_only_the_automatic_flow() {
    let mut cycle = running("2025-04-08 08:00");
    cycle.change_flow(|flow| flow.paused = true).unwrap();
    cycle.hold("menu");
    assert_eq!((tick(&mut cycle, 60.0), cycle.rate()), (vec![], 0.0));
    assert_eq!(events(&advance(&mut cycle, 60.0)), [minute(8, 1)]);
    assert_eq!(events(&set(&mut cycle, "08:30"))[0], minute(8, 30));
}

#[test]
fn a_quick_night_shortens_the_cycle_and_skips_no_minute() {
    for ticks in [1, 990 * 60] {
        let mut cycle = running_in(fixed_daylight(6.0, 20.0), "2025-04-08 06:00:30");
        cycle
            .change_flow(|flow| (flow.day_length_minutes, flow.night_speed) = (24.0, 4.0))
            .unwrap();
        let log: Log =
            (0..ticks).flat_map(|_| tick(&mut cycle, 990.0 / f64::from(ticks))).collect();
        assert_near((cycle.instant() - utc("2025-04-09 06:00:30")).seconds(), 0.0, 1e-5);
        assert_eq!(count(&log, is_minute), 1440);
    }
}

#[test]
fn running_backwards_shows_each_boundary_and_passes_nothing() {
    let mut cycle = running("2025-01-01 12:00:30");
    cycle.schedule("lunch", When::Daily { hour: 11, minute: 0 }).unwrap();
    cycle.change_flow(|flow| flow.speed = -1.0).unwrap();
    let log = tick(&mut cycle, 48.0 * 60.0);
    assert_eq!(reading(&cycle), "2024-12-31 12:00:30");
    assert_eq!((count(&log, is_minute), count(&log, is_hour)), (1440, 24));
    assert_eq!(count(&log, |event| matches!(event, Event::DayPhaseChanged(_))), 4);
    assert_eq!(passage(&log), []);
    assert!(log.is_sorted_by(|earlier, later| earlier.0 >= later.0));
    let old_year = utc("2025-01-01 00:00") - Span::MICROSECOND;
    let expected = [
        Event::YearChanged(2024),
        Event::DateChanged(Date::new(2024, 12, 31)),
        Event::HourChanged(23),
        minute(23, 59),
    ];
    assert_eq!(events(&log.into_iter().filter(|(at, _)| *at == old_year).collect()), expected);
}

#[test]
fn the_flow_stops_at_either_end_of_the_calendar() {
    for (date, hour, speed, end) in [
        (Date::new(9998, 12, 31), 23, 1.0, "9998-12-31 23:59:59"),
        (Date::new(-9998, 1, 1), 1, -1.0, "-9998-01-01 00:00:00"),
    ] {
        let mut cycle = running_in(berlin(), "12:00");
        cycle.set_datetime(date, Time { hour, minute: 0, second: 0 }).unwrap();
        cycle.change_flow(|flow| flow.speed = speed).unwrap();
        tick(&mut cycle, 1000.0);
        assert_eq!(reading(&cycle), end);
        assert_eq!(tick(&mut cycle, 1000.0), []);
    }
}

#[test]
fn a_delta_that_is_no_length_of_time_passes_none() {
    let mut cycle = running("2025-04-08 08:00");
    for delta_seconds in [f64::NAN, -1.0, f64::NEG_INFINITY, f64::INFINITY] {
        assert_eq!(tick(&mut cycle, delta_seconds), []);
    }
    tick(&mut cycle, 2.0);
    assert_eq!(cycle.instant(), utc("2025-04-08 08:01"));
}

#[test]
fn a_preview_passes_nothing_and_can_be_undone() {
    let mut cycle = built(Calendar::Gregorian, Place::default(), "2025-04-08 08:00");
    cycle.start(Stage::Editing, &FixedTime::EPOCH);
    let log = tick(&mut cycle, 48.0 * 60.0);
    assert_eq!((passage(&log), reading(&cycle).as_str()), (vec![], "2025-04-09 08:00:00"));
    cycle.return_to_authored_time();
    drain(&mut cycle);
    assert_eq!(reading(&cycle), "2025-04-08 08:00:00");
}
