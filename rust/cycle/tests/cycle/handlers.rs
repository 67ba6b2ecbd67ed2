//! Requests made from inside a handler, and handlers that never stop making them.

use cycle::{Cause, Cycle, Date, Event, FixedTime, Phase, Refusal, When};

use crate::support::*;

/// Runs `request` at the first `trigger` of a tick, then of an advance, from 23:00 to 01:00.
fn in_tick_and_advance(trigger: &Event, request: fn(&mut Cycle)) -> [(String, Log); 2] {
    [true, false].map(|is_tick| {
        let mut cycle = running("2025-04-08 23:00");
        if is_tick {
            cycle.tick(240.0, &FixedTime::EPOCH);
        } else {
            cycle.advance(2.0 * HOUR_SECONDS).unwrap();
        }
        let mut request = Some(request);
        let log = deliver(&mut cycle, |cycle, event| {
            if let Some(request) = request.take_if(|_| event == trigger) {
                request(cycle);
            }
        });
        (reading(&cycle), log)
    })
}

#[test]
fn queries_show_each_events_own_moment() {
    let mut cycle = running("2024-12-30 22:00");
    cycle.advance(3.0 * DAY_SECONDS).unwrap();
    let log = deliver(&mut cycle, |cycle, event| match *event {
        Event::YearChanged(_) => assert_eq!(reading(cycle), "2025-01-01 00:00:00"),
        Event::DateChanged(date) => {
            assert_eq!((cycle.now().date(), cycle.now().time_of_day()), (date, 0.0))
        }
        Event::MinuteChanged { hour, minute } => {
            assert_eq!((cycle.now().time().hour, cycle.now().time().minute), (hour, minute));
        }
        Event::DayPhaseChanged(phase) => assert_eq!(cycle.now().phase(), phase),
        Event::DayStarted(number) => assert_eq!(cycle.now().day_number(), number),
        _ => assert!(cycle.is_delivering()),
    });
    assert_eq!((count(&log, is_minute), cycle.is_delivering()), (3 * 1440, false));
}

#[test]
fn pausing_stops_a_tick_at_that_moment_but_not_an_advance() {
    let pause = |cycle: &mut Cycle| cycle.change_flow(|flow| flow.paused = true).unwrap();
    let [ticked, advanced] = in_tick_and_advance(&Event::HourChanged(0), pause);
    assert_eq!([ticked.0, advanced.0], ["2025-04-09 00:00:00", "2025-04-09 01:00:00"]);
    assert_eq!(passage(&ticked.1).len(), 1);
}

#[test]
fn a_new_speed_applies_to_the_rest_of_the_tick() {
    let hurry = |cycle: &mut Cycle| cycle.change_flow(|flow| flow.speed = 2.0).unwrap();
    assert_eq!(in_tick_and_advance(&minute(0, 0), hurry)[0].0, "2025-04-09 02:00:00");
}

#[test]
fn advancing_extends_what_is_under_way() {
    for (end, log) in in_tick_and_advance(&minute(0, 0), |cycle| cycle.advance(1800.0).unwrap()) {
        assert_eq!((end.as_str(), count(&log, is_minute)), ("2025-04-09 01:30:00", 150));
        assert!(log.is_sorted_by_key(|(instant, _)| *instant));
    }
    for (end, _) in in_tick_and_advance(&minute(0, 0), |cycle| cycle.advance_to(6, 0).unwrap()) {
        assert_eq!(end, "2025-04-09 06:00:00");
    }
}

#[test]
fn setting_the_time_ends_the_passage_after_the_rest_of_its_instant() {
    let new_date = Event::DateChanged(Date::new(2025, 4, 9));
    let (from, to) = (utc("2025-04-09 00:00"), utc("2025-04-09 09:00"));
    let expected = [
        (from, new_date.clone()),
        (from, Event::HourChanged(0)),
        (from, minute(0, 0)),
        (from, Event::DayStarted(running("2025-04-09 00:00").now().day_number())),
        (to, Event::HourChanged(9)),
        (to, minute(9, 0)),
        (to, Event::DayPhaseChanged(Phase::Day)),
        (to, Event::TimeJumped { from, to }),
    ];
    for (end, log) in in_tick_and_advance(&new_date, |cycle| cycle.set_time_of_day(9.0).unwrap()) {
        assert_eq!((end.as_str(), &log[59..]), ("2025-04-09 09:00:00", &expected[..]));
    }
}

#[test]
fn a_setters_handler_can_advance() {
    let mut cycle = running("2025-04-08 08:00");
    cycle.set_time_of_day(9.0).unwrap();
    let log = deliver(&mut cycle, |cycle, event| {
        if is_hour(event) {
            cycle.advance(60.0).unwrap();
        }
    });
    let jumped = Event::TimeJumped { from: utc("2025-04-08 08:00"), to: utc("2025-04-08 09:00") };
    assert_eq!(events(&log), [Event::HourChanged(9), minute(9, 0), jumped, minute(9, 1)]);
}

type Request = fn(&mut Cycle) -> Result<(), Refusal>;

#[test]
fn endless_handlers_are_stopped_and_the_game_runs_on() {
    let requests: [Request; 9] = [
        |cycle| cycle.advance(60.0),
        |cycle| cycle.advance(400.0 * DAY_SECONDS),
        |cycle| cycle.advance(if cycle.now().time().minute % 2 == 1 { -1.0 } else { 1.0 }),
        |cycle| cycle.advance_to(6, 0),
        |cycle| cycle.set_time_of_day((cycle.now().time_of_day() + 5.0) % 24.0),
        |cycle| cycle.load_state(&cycle.save_state()),
        |cycle| cycle.fast_forward_to(6, 0, 1.0).map(|()| cycle.interrupt()),
        |cycle| cycle.schedule("again", When::In { game_seconds: 0.0 }),
        |cycle| cycle.start_timer(0.0).map(drop),
    ];
    for (index, request) in requests.into_iter().enumerate() {
        let mut cycle = running("2025-04-08 08:00");
        cycle.tick(2.5, &FixedTime::EPOCH);
        let (_, runaway) = deliver_guarded(&mut cycle, true, |cycle, _| drop(request(cycle)));
        assert_eq!(runaway.map(|it| it.cause), Some(Cause::Runaway), "handler {index}");
        assert_eq!(count(&tick(&mut cycle, 2.0), is_minute), 1, "handler {index}");
    }
}

#[test]
fn a_handler_that_turns_the_flow_round_for_ever_is_stopped() {
    let mut cycle = running("2025-04-08 08:00");
    cycle.tick(60.0, &FixedTime::EPOCH);
    let (_, runaway) = deliver_guarded(&mut cycle, true, |cycle, _| {
        cycle.change_flow(|flow| flow.speed = -flow.speed).unwrap();
    });
    assert_eq!(runaway.map(|it| it.cause), Some(Cause::Runaway));
}

#[test]
fn endless_long_advances_are_stopped_within_a_few_years() {
    let mut cycle = running("2025-12-31 23:59");
    cycle.advance(60.0).unwrap();
    let (_, runaway) = deliver_guarded(&mut cycle, true, |cycle, event| {
        if matches!(event, Event::YearChanged(_)) {
            drop(cycle.advance(366.0 * DAY_SECONDS));
        }
    });
    assert_eq!(runaway.map(|it| it.cause), Some(Cause::Runaway));
    assert!(cycle.now().date().year < 2030);
}

#[test]
fn a_timer_that_starts_itself_every_second_cannot_fill_a_century() {
    let mut cycle = running("2025-04-08 08:00");
    cycle.start_timer(1.0).unwrap();
    cycle.advance(36_525.0 * DAY_SECONDS).unwrap();
    while let Some(event) = cycle.next_event(false) {
        assert_eq!(cycle.now().date().year, 2025);
        if matches!(event, Event::TimerExpired(_)) {
            cycle.start_timer(1.0).unwrap();
        }
    }
    assert_eq!(cycle.take_runaway().map(|it| it.cause), Some(Cause::Runaway));
}

#[test]
fn a_tick_from_a_handler_is_ignored() {
    let mut cycle = running("2025-04-08 08:00");
    cycle.tick(5.0, &FixedTime::EPOCH);
    deliver(&mut cycle, |cycle, _| cycle.tick(5.0, &FixedTime::EPOCH));
    assert_eq!(reading(&cycle), "2025-04-08 08:02:30");
}

#[test]
fn skipping_a_long_night_by_the_minute_is_no_runaway() {
    let mut cycle = running_in(fixed_daylight(10.0, 14.0), "2025-04-08 13:59");
    cycle.advance(60.0).unwrap();
    deliver(&mut cycle, |cycle, event| {
        if is_minute(event) && cycle.now().phase() != Phase::Day {
            cycle.advance(60.0).unwrap();
        }
    });
    assert_eq!(reading(&cycle), "2025-04-09 10:00:00");
}

#[test]
fn many_advances_at_one_moment_are_no_runaway() {
    let add_a_day = |cycle: &mut Cycle| {
        for _ in 0..86_400 {
            cycle.advance(1.0).unwrap();
        }
    };
    for (end, _) in in_tick_and_advance(&minute(0, 0), add_a_day) {
        assert_eq!(end, "2025-04-10 01:00:00");
    }
}
