//! Every kind of alarm, and what moving the clock does to it.

use cycle::{Cycle, Date, Event, Instant, Place, When};

use crate::support::*;

fn firings(cycle: &mut Cycle, id: &str, days: f64) -> Vec<Instant> {
    instants_of(&advance_days(cycle, days), &alarm(id))
}

/// One alarm of each kind, all first due at 09:00 on Tuesday 8 April 2025.
fn with_every_kind() -> Cycle {
    let mut cycle = running_in(fixed_daylight(6.0, 18.0), "2025-04-08 08:00");
    cycle.schedule("in", When::In { game_seconds: HOUR_SECONDS }).unwrap();
    cycle.schedule("at", When::At { date: Date::new(2025, 4, 8), hour: 9, minute: 0 }).unwrap();
    cycle.schedule("every", When::Every { game_seconds: HOUR_SECONDS }).unwrap();
    cycle.schedule("daily", When::Daily { hour: 9, minute: 0 }).unwrap();
    cycle.schedule("weekly", When::Weekly { weekday: 2, hour: 9, minute: 0 }).unwrap();
    cycle.schedule("yearly", When::Yearly { month: 4, day: 8, hour: 9, minute: 0 }).unwrap();
    cycle.schedule("solar", When::Solar { event: "sunrise", offset_minutes: 180.0 }).unwrap();
    cycle
}

const KINDS: [&str; 7] = ["in", "at", "every", "daily", "weekly", "yearly", "solar"];

#[test]
fn each_kind_fires_at_its_own_interval() {
    let log = advance_days(&mut with_every_kind(), 366.0);
    let intervals = [(1, 0), (1, 0), (8784, 1), (366, 24), (53, 168), (2, 8760), (366, 24)];
    for (id, (times, hours)) in KINDS.into_iter().zip(intervals) {
        let first = utc("2025-04-08 09:00");
        let due = |index: i32| after(first, f64::from(index * hours) * HOUR_SECONDS);
        assert_eq!(instants_of(&log, &alarm(id)), (0..times).map(due).collect::<Vec<_>>(), "{id}");
    }
}

#[test]
fn each_kind_fires_again_after_the_clock_goes_back() {
    let ways_back: [fn(&mut Cycle) -> Log; 2] =
        [|cycle| set(cycle, "08:30"), |cycle| advance(cycle, -HOUR_SECONDS)];
    for go_back in ways_back {
        let mut cycle = with_every_kind();
        assert_eq!(passage(&advance(&mut cycle, 1.5 * HOUR_SECONDS)), KINDS.map(alarm));
        assert_eq!(passage(&go_back(&mut cycle)), []);
        assert_eq!(passage(&advance(&mut cycle, HOUR_SECONDS)), KINDS.map(alarm));
    }
}

#[test]
fn no_kind_fires_for_a_jump_over_it_or_onto_it() {
    for time in ["09:00", "09:10"] {
        let mut cycle = with_every_kind();
        assert_eq!(passage(&set(&mut cycle, time)), []);
        assert_eq!(passage(&advance(&mut cycle, 1800.0)), []);
    }
}

#[test]
fn the_list_holds_what_is_still_to_fire_soonest_first() {
    let mut cycle = with_every_kind();
    assert!(cycle.alarms().iter().map(|info| info.kind).eq(KINDS));
    advance(&mut cycle, HOUR_SECONDS);
    let ids: Vec<_> = cycle.alarms().iter().map(|info| info.id.to_string()).collect();
    assert_eq!(ids, ["every", "daily", "solar", "weekly", "yearly"]);
    assert_eq!(cycle.alarm("weekly").unwrap().due, Some(utc("2025-04-15 09:00")));
    assert!(cycle.cancel("daily") && !cycle.cancel("daily"));
    cycle.cancel_all();
    assert_eq!((cycle.alarms(), passage(&advance(&mut cycle, HOUR_SECONDS))), (vec![], vec![]));
}

#[test]
fn a_forgotten_alarm_does_not_come_back() {
    let mut cycle = with_every_kind();
    advance(&mut cycle, HOUR_SECONDS);
    cycle.forget_past_alarms();
    set(&mut cycle, "08:30");
    assert_eq!(passage(&advance(&mut cycle, HOUR_SECONDS)), KINDS.map(alarm)[2..]);
}

#[test]
fn a_handler_can_cancel_or_replace_an_alarm_due_at_the_same_instant() {
    let mut cycle = with_every_kind();
    cycle.advance(1.5 * HOUR_SECONDS).unwrap();
    let log = deliver(&mut cycle, |cycle, event| {
        if *event == alarm("in") {
            assert!(cycle.cancel("at") && cycle.cancel("in"));
            cycle.schedule("daily", When::In { game_seconds: 600.0 }).unwrap();
            cycle.schedule("weekly", When::Weekly { weekday: 2, hour: 9, minute: 0 }).unwrap();
            cycle.forget_past_alarms();
        }
    });
    assert_eq!(passage(&log), ["in", "every", "yearly", "solar", "daily"].map(alarm));
    assert_eq!(instants_of(&log, &alarm("daily")), [utc("2025-04-08 09:10")]);
}

#[test]
fn an_alarm_can_set_itself_again_within_one_advance() {
    let mut cycle = running("2025-04-08 08:00");
    cycle.schedule("growth", When::In { game_seconds: 100.0 }).unwrap();
    cycle.advance(350.0).unwrap();
    let log = deliver(&mut cycle, |cycle, event| {
        if *event == alarm("growth") {
            cycle.schedule("growth", When::In { game_seconds: 100.0 }).unwrap();
        }
    });
    let expected = [100.0, 200.0, 300.0].map(|seconds| after(utc("2025-04-08 08:00"), seconds));
    assert_eq!(instants_of(&log, &alarm("growth")), expected);
}

#[test]
fn a_daily_alarm_fires_once_on_each_day_of_a_clock_change() {
    for (date, expected) in [
        ("2025-03-29", ["2025-03-29 01:30", "2025-03-30 01:00", "2025-03-31 00:30"]),
        ("2025-10-25", ["2025-10-25 00:30", "2025-10-26 00:30", "2025-10-27 01:30"]),
    ] {
        let mut cycle = running_in(berlin(), &format!("{date} 00:00"));
        cycle.schedule("backup", When::Daily { hour: 2, minute: 30 }).unwrap();
        assert_eq!(firings(&mut cycle, "backup", 3.0), expected.map(utc));
    }
}

#[test]
fn a_leap_day_alarm_falls_on_the_28th_in_other_years() {
    let mut cycle = running("2023-01-01 00:00");
    cycle.schedule("birthday", When::Yearly { month: 2, day: 29, hour: 9, minute: 0 }).unwrap();
    let expected = ["2023-02-28 09:00", "2024-02-29 09:00"].map(utc);
    assert_eq!(firings(&mut cycle, "birthday", 730.0), expected);
}

#[test]
fn a_solar_alarm_follows_its_event_and_skips_days_without_one() {
    let mut cycle = running_in(place(69.66, 18.82, 1.0), "2025-01-01 12:00");
    cycle.schedule("lamps", When::Solar { event: "sunset", offset_minutes: -30.0 }).unwrap();
    cycle.schedule("rooster", When::Solar { event: "sunrise", offset_minutes: 0.0 }).unwrap();
    let log = advance_days(&mut cycle, 365.0);
    let sunsets = instants_of(&log, &Event::SunSet);
    assert!((240..260).contains(&sunsets.len()), "{} sunsets", sunsets.len());
    let expected: Vec<_> = sunsets.into_iter().map(|sunset| after(sunset, -1800.0)).collect();
    assert_eq!(instants_of(&log, &alarm("lamps")), expected);
    assert_eq!(instants_of(&log, &alarm("rooster")), instants_of(&log, &Event::SunRose));
}

#[test]
fn a_solar_alarm_follows_a_change_of_place() {
    let mut cycle = running("2025-04-08 08:00");
    cycle.schedule("lamps", When::Solar { event: "sunset", offset_minutes: 0.0 }).unwrap();
    cycle.change_place(|old| *old = Place { latitude: 60.0, ..fixed_daylight(6.0, 15.0) }).unwrap();
    assert_eq!(firings(&mut cycle, "lamps", 1.0), [utc("2025-04-08 15:00")]);
}

fn saved_ids(cycle: &Cycle) -> Vec<String> {
    let state = cycle.save_state();
    let alarms = state["alarms"].as_array().unwrap().iter();
    alarms.map(|alarm| alarm["id"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn each_handler_of_one_instant_may_forget_past_alarms() {
    let mut cycle = running("08:00");
    cycle.schedule("later", When::In { game_seconds: HOUR_SECONDS }).unwrap();
    for index in 0..200 {
        cycle.schedule(&index.to_string(), When::In { game_seconds: 30.0 }).unwrap();
    }
    cycle.advance(40.0).unwrap();
    let mut left = Vec::new();
    deliver(&mut cycle, |cycle, _| {
        cycle.forget_past_alarms();
        left.push(saved_ids(cycle).len());
    });
    assert_eq!(left, (1..=200).rev().collect::<Vec<_>>());
}

#[test]
fn forgetting_again_finds_each_way_in_which_an_alarm_becomes_past() {
    let ways: [fn(&mut Cycle); 4] = [
        |it| it.advance(HOUR_SECONDS).unwrap(),
        |it| it.set_time_of_day(9.0).unwrap(),
        |it| {
            let date = it.now().date();
            it.schedule("once", When::At { date, hour: 7, minute: 0 }).unwrap();
        },
        |it| {
            let mut state = it.save_state();
            state["instant_micros"] = running("09:00").save_state()["instant_micros"].take();
            it.load_state(&state).unwrap();
        },
    ];
    for way in ways {
        let mut cycle = running("08:00");
        cycle.schedule("once", When::In { game_seconds: 60.0 }).unwrap();
        cycle.schedule("daily", When::Daily { hour: 8, minute: 30 }).unwrap();
        cycle.forget_past_alarms();
        way(&mut cycle);
        drain(&mut cycle);
        cycle.forget_past_alarms();
        assert_eq!(saved_ids(&cycle), ["daily"]);
    }
}

#[test]
fn scheduling_an_id_again_after_a_load_drops_only_its_owed_firing() {
    let (mut cycle, mut saved) = (running("08:00"), Vec::new());
    for id in ["first", "replaced", "kept", "cancelled"] {
        cycle.schedule(id, When::In { game_seconds: 30.0 }).unwrap();
    }
    cycle.advance(40.0).unwrap();
    deliver(&mut cycle, |cycle, _| saved.push(cycle.save_state()));
    cycle.load_state(&saved[0]).unwrap();
    cycle.schedule("replaced", When::In { game_seconds: HOUR_SECONDS }).unwrap();
    cycle.cancel("cancelled");
    assert_eq!(cycle.save_state()["owed"], serde_json::json!([{ "alarm_fired": "kept" }]));
    assert_eq!(passage(&advance(&mut cycle, 1.0)), [alarm("kept")]);
}
