//! Setting the time, the place and the calendar.

use cycle::{Calendar, Cycle, Date, Event, FixedTime, Phase, Place, Stage, When};

use crate::support::*;

#[test]
fn a_short_month_takes_its_last_day() {
    let mut cycle = running("2025-01-31 08:00");
    cycle.set_month(2).unwrap();
    assert_eq!(reading(&cycle), "2025-02-28 08:00:00");
    set(&mut cycle, "2024-02-29 08:00");
    cycle.set_year(2025).unwrap();
    assert_eq!(reading(&cycle), "2025-02-28 08:00:00");
}

#[test]
fn a_jump_shows_what_differs_once_and_passes_nothing() {
    let mut cycle = running("2025-04-08 08:00");
    cycle.schedule("lunch", When::Daily { hour: 12, minute: 0 }).unwrap();
    let mut jump_to = |datetime, mut expected: Vec<Event>| {
        expected.push(Event::TimeJumped { from: cycle.instant(), to: utc(datetime) });
        assert_eq!(events(&set(&mut cycle, datetime)), expected);
    };
    jump_to("2025-04-08 08:00:30", vec![]);
    jump_to("2025-04-08 08:20", vec![minute(8, 20)]);
    jump_to("2025-04-08 12:20", vec![Event::HourChanged(12), minute(12, 20)]);
    let next_day = Event::DateChanged(Date::new(2025, 4, 9));
    jump_to("2025-04-09 12:20", vec![next_day, Event::HourChanged(12), minute(12, 20)]);
    let everything = vec![
        Event::YearChanged(1999),
        Event::SeasonChanged(3),
        Event::DateChanged(Date::new(1999, 12, 24)),
        Event::HourChanged(23),
        minute(23, 5),
        Event::DayPhaseChanged(Phase::Night),
    ];
    jump_to("1999-12-24 23:05", everything);
}

#[test]
fn properties_may_arrive_in_any_order() {
    let setters: [fn(&mut Cycle); 5] = [
        |cycle| cycle.set_year(2024).unwrap(),
        |cycle| cycle.set_month(3).unwrap(),
        |cycle| cycle.set_day(31).unwrap(),
        |cycle| cycle.set_time_of_day(1.5).unwrap(),
        |cycle| cycle.change_place(|place| *place = berlin()).unwrap(),
    ];
    for mut order in 0..120 {
        let (mut cycle, mut left) = (Cycle::default(), setters.to_vec());
        for choices in (1..=setters.len()).rev() {
            left.remove(order % choices)(&mut cycle);
            order /= choices;
        }
        assert_eq!(cycle.instant(), utc("2024-03-31 00:30"));
        assert_eq!(drain(&mut cycle), []);
    }
}

#[test]
fn undoing_february_in_the_editor_brings_back_the_day() {
    let mut cycle = built(Calendar::Gregorian, Place::default(), "2025-01-31 08:00");
    cycle.start(Stage::Editing, &FixedTime::EPOCH);
    for (month, day) in [(2, 28), (1, 31)] {
        cycle.set_month(month).unwrap();
        drain(&mut cycle);
        assert_eq!(cycle.now().date(), Date::new(2025, month, day));
    }
}

#[test]
fn a_new_zone_keeps_the_reading_and_every_wait() {
    let mut cycle = running("2025-04-08 12:00");
    cycle.schedule("bread", When::In { game_seconds: 600.0 }).unwrap();
    cycle.schedule("tea", When::Daily { hour: 12, minute: 20 }).unwrap();
    let timer = cycle.start_timer(1800.0).unwrap();
    cycle.fast_forward_to(13, 0, 1.0).unwrap();
    cycle.change_place(|place| place.utc_offset = 3.0).unwrap();
    assert_eq!((drain(&mut cycle), reading(&cycle).as_str()), (vec![], "2025-04-08 12:00:00"));
    let log = tick(&mut cycle, 1.0);
    assert_eq!(instants_of(&log, &alarm("bread")), [utc("2025-04-08 09:10")]);
    assert_eq!(instants_of(&log, &alarm("tea")), [utc("2025-04-08 09:20")]);
    assert_eq!(instants_of(&log, &Event::TimerExpired(timer)), [utc("2025-04-08 09:30")]);
    assert_eq!(reading(&cycle), "2025-04-08 13:00:00");
}

#[test]
fn moving_across_the_world_shows_its_season_and_phase_and_passes_nothing() {
    let mut cycle = running("2025-04-08 12:00");
    cycle.change_place(|old| *old = place(-30.0, 180.0, 0.0)).unwrap();
    let expected = [Event::SeasonChanged(2), Event::DayPhaseChanged(Phase::Night)];
    assert_eq!(events(&drain(&mut cycle)), expected);
}

#[test]
fn a_new_calendar_keeps_the_date_as_nearly_as_it_can() {
    let mut cycle = running("2025-08-31 09:15");
    cycle.schedule("bread", When::In { game_seconds: 600.0 }).unwrap();
    cycle.set_calendar(months_of(28, 4)).unwrap();
    assert_eq!(passage(&drain(&mut cycle)), []);
    assert_eq!(reading(&cycle), "2025-04-28 09:15:00");
    let log = advance(&mut cycle, 600.0);
    assert_eq!(instants_of(&log, &alarm("bread")), [cycle.instant()]);
}

#[test]
fn total_seconds_is_unix_time() {
    let mut cycle = running_in(berlin(), "12:00");
    cycle.set_total_seconds(1_592_733_600.5).unwrap();
    assert_eq!(reading(&cycle), "2020-06-21 12:00:00");
    assert_eq!(
        (cycle.instant().seconds(), cycle.now().is_daylight_saving()),
        (1_592_733_600.5, true)
    );
}
