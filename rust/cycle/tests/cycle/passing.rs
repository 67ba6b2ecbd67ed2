//! Time that passes on request.

use cycle::{Cycle, Date, Event, FixedTime, Phase, Place, When};

use crate::support::*;

fn at_bedtime() -> Cycle {
    let mut cycle = running("2025-04-08 22:00");
    cycle.schedule("noise", When::Daily { hour: 2, minute: 0 }).unwrap();
    cycle
}

fn finished(reached_target: bool) -> Event {
    Event::FastForwardFinished { reached_target }
}

#[test]
fn a_nights_sleep_gives_every_signal_in_order() {
    let mut cycle = at_bedtime();
    cycle.advance_to(6, 0).unwrap();
    let log = drain(&mut cycle);
    assert_eq!((count(&log, is_minute), count(&log, is_hour)), (480, 8));
    assert_eq!(count(&log, |event| matches!(event, Event::DateChanged(_))), 1);
    assert_eq!(instants_of(&log, &alarm("noise")), [utc("2025-04-09 02:00")]);
    assert!(log.is_sorted_by_key(|(instant, _)| *instant));
    assert_eq!(cycle.instant(), utc("2025-04-09 06:00"));
}

#[test]
fn an_alarm_can_interrupt_a_sleep_or_a_time_lapse() {
    for is_time_lapse in [false, true] {
        let mut cycle = at_bedtime();
        if is_time_lapse {
            cycle.fast_forward_to(6, 0, 3.0).unwrap();
            cycle.tick(10.0, &FixedTime::EPOCH);
        } else {
            cycle.advance_to(6, 0).unwrap();
        }
        let log = deliver(&mut cycle, |cycle, event| {
            if *event == alarm("noise") {
                cycle.interrupt();
            }
        });
        assert_eq!(cycle.instant(), utc("2025-04-09 02:00"));
        assert_eq!(instants_of(&log, &finished(false)).len(), usize::from(is_time_lapse));
        assert_eq!(cycle.rate(), 30.0);
    }
}

#[test]
fn everything_at_one_instant_comes_in_the_documented_order() {
    let mut cycle = started(built(months_of(28, 4), fixed_daylight(0.0, 12.0), "0001-04-28 23:59"));
    let timer = cycle.start_timer(60.0).unwrap();
    cycle.schedule("scheduled first", When::Daily { hour: 0, minute: 0 }).unwrap();
    cycle.schedule("and second", When::In { game_seconds: 60.0 }).unwrap();
    cycle.fast_forward_to(0, 0, 1.0).unwrap();
    let expected = [
        Event::YearChanged(2),
        Event::SeasonChanged(0),
        Event::DateChanged(Date::new(2, 1, 1)),
        Event::HourChanged(0),
        minute(0, 0),
        Event::DayPhaseChanged(Phase::Day),
        Event::DayStarted(113),
        Event::SunRose,
        alarm("scheduled first"),
        alarm("and second"),
        Event::TimerExpired(timer),
        finished(true),
    ];
    assert_eq!(events(&tick(&mut cycle, 1.0)), expected);
}

#[test]
fn the_day_starts_at_its_hour_though_the_date_turns_at_midnight() {
    let place = Place { day_start_hour: 6.0, ..Place::default() };
    let mut cycle = started(built(months_of(28, 4), place, "0001-01-28 22:00"));
    let evening = advance(&mut cycle, 230.0 * MINUTE_SECONDS);
    assert_eq!((reading(&cycle).as_str(), cycle.now().season()), ("0001-02-01 01:50:00", 1));
    assert_eq!((passage(&evening), cycle.now().day_number()), (vec![], 28));
    cycle.advance_to(6, 0).unwrap();
    let sleep = drain(&mut cycle);
    assert_eq!(count(&sleep, is_minute), 250);
    assert_eq!(count(&sleep, |event| matches!(event, Event::DayStarted(_))), 1);
    assert_eq!(sleep.last(), Some(&(cycle.instant(), Event::DayStarted(29))));
    assert_eq!(reading(&cycle), "0001-02-01 06:00:00");
}

#[test]
fn advancing_to_the_present_reading_takes_a_whole_day() {
    let mut cycle = running("2025-04-08 06:00");
    assert_eq!(cycle.now().seconds_until(6, 0), Ok(DAY_SECONDS));
    cycle.advance_to(6, 0).unwrap();
    assert_eq!(count(&drain(&mut cycle), is_minute), 1440);
}

#[test]
fn a_time_lapse_takes_its_real_seconds_and_ends_on_its_target() {
    let mut cycle = at_bedtime();
    cycle.fast_forward_to(6, 0, 3.0).unwrap();
    let (mut log, mut ticks) = (Log::new(), 0);
    while cycle.is_fast_forwarding() && ticks < 1000 {
        log.extend(tick(&mut cycle, 1.0 / 60.0));
        ticks += 1;
    }
    assert_eq!((ticks, count(&log, is_minute)), (180, 480));
    assert_eq!(log.last(), Some(&(utc("2025-04-09 06:00"), finished(true))));
    assert_eq!(events(&tick(&mut cycle, 2.0)), [minute(6, 1)]);
}

#[test]
fn only_a_later_hold_or_pause_stops_a_time_lapse() {
    let mut cycle = at_bedtime();
    cycle.hold("bed menu");
    cycle.change_flow(|flow| flow.paused = true).unwrap();
    cycle.fast_forward_to(6, 0, 8.0).unwrap();
    assert_eq!(count(&tick(&mut cycle, 1.0), is_minute), 60);
    cycle.hold("options");
    assert_eq!(tick(&mut cycle, 1.0), []);
    cycle.release("options");
    cycle.change_flow(|flow| flow.paused = false).unwrap();
    assert_eq!(count(&tick(&mut cycle, 1.0), is_minute), 60);
    cycle.change_flow(|flow| flow.paused = true).unwrap();
    assert_eq!(tick(&mut cycle, 1.0), []);
}

#[test]
fn every_time_lapse_finishes_once_however_it_ends() {
    type Request = fn(&mut Cycle);
    let endings: [(Request, bool); 4] = [
        (|cycle| cycle.set_time_of_day(23.0).unwrap(), false),
        (|cycle| cycle.fast_forward_to(7, 0, 1.0).unwrap(), false),
        (|cycle| _ = cycle.follow(), false),
        (|cycle| cycle.advance(DAY_SECONDS).unwrap(), true),
    ];
    for (end, reached_target) in endings {
        let mut cycle = at_bedtime();
        cycle.fast_forward_to(6, 0, 3.0).unwrap();
        end(&mut cycle);
        let mut ends = events(&drain(&mut cycle));
        ends.retain(|event| matches!(event, Event::FastForwardFinished { .. }));
        assert_eq!(ends, [finished(reached_target)]);
    }
}

#[test]
fn clock_changes_skip_and_repeat_an_hour_under_a_steady_sun() {
    for (date, hours) in [("2025-03-30", &[1, 3, 4, 5][..]), ("2025-10-26", &[1, 2, 2, 3, 4, 5])] {
        let mut cycle = running_in(berlin(), &format!("{date} 00:00"));
        let mut sun = cycle.now().sun();
        cycle.advance_to(5, 0).unwrap();
        let log = deliver(&mut cycle, |cycle, _| {
            let before = std::mem::replace(&mut sun, cycle.now().sun());
            assert!(before.0.angle_between(sun.0).to_degrees() < 0.251);
        });
        let found: Vec<_> = events(&log).into_iter().filter(is_hour).collect();
        assert_eq!(found, hours.iter().copied().map(Event::HourChanged).collect::<Vec<_>>());
        assert_eq!(count(&log, is_minute), 60 * hours.len());
    }
}

#[test]
fn day_numbers_run_on_through_odd_clock_changes() {
    // A skipped midnight, a repeated one, and a date that went back at 00:01.
    for (time_zone, date) in [
        ("America/Sao_Paulo", "2018-11-02"),
        ("America/Havana", "2024-11-01"),
        ("America/St_Johns", "2006-10-27"),
    ] {
        let place = Place { time_zone: time_zone.into(), ..Place::default() };
        let mut cycle = running_in(place, &format!("{date} 12:00"));
        let first = cycle.now().day_number() + 1;
        let mut days = passage(&advance_days(&mut cycle, 4.0));
        days.retain(|event| matches!(event, Event::DayStarted(_)));
        let expected: Vec<_> = (first..=cycle.now().day_number()).map(Event::DayStarted).collect();
        assert!(days == expected && days.len() >= 4, "{time_zone}: {days:?}");
    }
}

#[test]
fn date_arithmetic_knows_leap_years() {
    let cycle = running("2025-04-08 22:00");
    let (winter, spring) = (Date::new(2024, 2, 28), Date::new(2024, 3, 1));
    assert_eq!(cycle.almanac().days_between(spring, winter), Ok(-2));
    assert_eq!(cycle.almanac().add_days(winter, 2), Ok(spring));
    assert_eq!(cycle.almanac().weekday_of(spring), Ok(5));
    assert_eq!(cycle.almanac().days_in_month(1900, 2), Ok(28));
    assert_eq!(cycle.now().seconds_until(6, 0), Ok(8.0 * HOUR_SECONDS));
    assert_eq!((cycle.now().weekday(), cycle.now().day_of_year()), (2, 98));
}
