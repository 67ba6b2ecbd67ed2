//! Saving, loading, and states that must not load.

use cycle::{Cause, Cycle, Date, Event, FixedTime, Stage, When};
use serde_json::{Value, json};

use crate::support::*;

/// Players have saves like this one, so it must never be edited.
fn version_1() -> Value {
    serde_json::from_str(include_str!("state_v1.json")).unwrap()
}

/// The same as the present version, which leaves out the settings that are the scene's.
fn upgraded() -> Value {
    let mut state = version_1();
    (state["version"], state["new_game"]) = (json!(2), json!(false));
    let of_scene = [
        ("paused", json!(false)),
        ("wind", json!({ "x": "2", "z": "0.5", "lead_x": "0", "lead_z": "0" })),
    ];
    state.as_object_mut().unwrap().retain(|key, value| !of_scene.contains(&(key, value.clone())));
    state
}

/// Godot's JSON reads every number as a float.
fn through_json(value: &Value) -> Value {
    match value {
        Value::Number(number) => json!(number.as_f64()),
        Value::Array(items) => items.iter().map(through_json).collect(),
        Value::Object(map) => map.iter().map(|(key, it)| (key.clone(), through_json(it))).collect(),
        other => other.clone(),
    }
}

/// The pointer to every value inside `value`.
pub fn pointers(value: &Value, here: &str) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Array(items) => {
            items.iter().enumerate().map(|(i, it)| (i.to_string(), it)).collect()
        }
        Value::Object(map) => map.iter().map(|(key, it)| (key.clone(), it)).collect(),
        _ => Vec::new(),
    };
    let below = |(key, child)| {
        let pointer = format!("{here}/{key}");
        pointers(child, &pointer).into_iter().chain([pointer])
    };
    children.into_iter().flat_map(below).collect()
}

fn field_name(pointer: &str) -> &str {
    pointer.rsplit('/').find(|part| part.parse::<usize>().is_err()).unwrap()
}

#[track_caller]
fn assert_state_refused(state: &Value, word: &str) {
    let mut cycle = running("2030-01-01 12:00");
    cycle.schedule("kept", When::Daily { hour: 9, minute: 0 }).unwrap();
    assert_eq!(assert_refused(&mut cycle, word, |it| it.load_state(state)).cause, Cause::Data);
}

fn with(pointer: &str, value: Value) -> Value {
    let mut state = version_1();
    *state.pointer_mut(pointer).unwrap() = value;
    state
}

#[test]
fn a_version_1_state_opens_and_is_written_back_whole() {
    let mut cycle = running("12:00");
    cycle.load_state(&through_json(&version_1())).unwrap();
    assert_eq!(passage(&drain(&mut cycle)), []);
    assert_eq!(cycle.save_state(), upgraded());
    assert_eq!(reading(&cycle), "2025-04-09 02:00:00");
    let alarms = ["daily", "in", "at", "every", "weekly", "yearly", "solar"].map(alarm);
    assert_eq!(passage(&tick(&mut cycle, 4.0)), [&alarms[..], &[Event::SunRose]].concat());
    assert_eq!((reading(&cycle).as_str(), cycle.rate()), ("2025-04-09 06:00:00", 60.0));
}

#[test]
fn a_time_lapse_goes_on_in_a_new_cycle_loaded_before_or_after_its_start() {
    let mut sleeper = running("2025-04-08 22:00");
    sleeper.schedule("noise", When::Daily { hour: 2, minute: 0 }).unwrap();
    sleeper.fast_forward_to(6, 0, 8.0).unwrap();
    tick(&mut sleeper, 4.0);
    let saved = through_json(&through_json(&sleeper.save_state()));
    for mut cycle in [Cycle::default(), running("12:00")] {
        cycle.load_state(&saved).unwrap();
        cycle.start(Stage::Running, &FixedTime::EPOCH);
        let first_frame = tick(&mut cycle, 0.0);
        assert_eq!(instants_of(&first_frame, &minute(2, 0)), [utc("2025-04-09 02:00")]);
        assert_eq!(passage(&first_frame), []);
        assert_eq!(passage(&tick(&mut cycle, 4.0)), [Event::SunRose]);
        assert_eq!(events(&tick(&mut cycle, 2.0)), [minute(6, 1)]);
    }
}

#[test]
fn the_instant_and_the_speed_survive_to_the_last_bit() {
    let mut cycle = running("9990-04-08 08:00");
    cycle.change_flow(|flow| flow.speed = 0.1 + 0.2).unwrap();
    tick(&mut cycle, 1.0 / 7.0);
    cycle.change_flow(|flow| flow.paused = true).unwrap();
    let mut loaded = Cycle::default();
    loaded.load_state(&through_json(&cycle.save_state())).unwrap();
    assert_eq!((loaded.instant(), loaded.flow()), (cycle.instant(), cycle.flow()));
}

#[test]
fn whole_numbers_may_come_as_floats() {
    let mut cycle = Cycle::default();
    for (pointer, value) in [("/instant_micros", 1_744_164_000_000_000.0), ("/speed", 2.0)] {
        cycle.load_state(&with(pointer, json!(value))).unwrap();
        assert_eq!(cycle.save_state(), upgraded());
    }
    for (text, micros) in
        [("1.744164E15", 1_744_164_000_000_000), ("9007199254740993.00", (1 << 53) + 1)]
    {
        let mut state = with("/instant_micros", json!(text));
        state["fast_forward"] = json!("none");
        cycle.load_state(&state).unwrap();
        assert_eq!(cycle.instant().0, micros);
    }
}

#[test]
fn a_save_from_a_handler_neither_loses_nor_repeats_the_rest_of_its_instant() {
    for reloads_at_once in [false, true] {
        let mut cycle = running_in(fixed_daylight(0.0, 12.0), "2025-04-08 23:59");
        cycle.schedule("first", When::Daily { hour: 0, minute: 0 }).unwrap();
        cycle.schedule("second", When::In { game_seconds: 60.0 }).unwrap();
        cycle.advance(60.0).unwrap();
        let mut saved = Value::Null;
        let mut log = deliver(&mut cycle, |cycle, event| {
            if *event == Event::DateChanged(Date::new(2025, 4, 9)) {
                saved = through_json(&cycle.save_state());
                if reloads_at_once {
                    cycle.load_state(&saved).unwrap();
                }
            }
        });
        if !reloads_at_once {
            cycle = running_in(fixed_daylight(0.0, 12.0), "12:00");
            cycle.load_state(&saved).unwrap();
            log = drain(&mut cycle);
        }
        log.extend(tick(&mut cycle, 1.0));
        let day = Event::DayStarted(cycle.now().day_number());
        assert_eq!(passage(&log), [day, Event::SunRose, alarm("first"), alarm("second")]);
    }
}

#[test]
fn a_state_that_lacks_any_field_is_refused_by_its_name() {
    for pointer in pointers(&version_1(), "") {
        let (parent, key) = pointer.rsplit_once('/').unwrap();
        let mut state = version_1();
        if let Some(map) = state.pointer_mut(parent).unwrap().as_object_mut() {
            map.remove(key);
            let named = if map.is_empty() { field_name(parent) } else { key };
            assert_state_refused(&state, named);
        }
    }
}

#[test]
fn a_state_with_any_field_mistyped_is_refused_by_its_name() {
    for pointer in pointers(&version_1(), "") {
        for wrong in [Value::Null, json!([[1.5]])] {
            assert_state_refused(&with(&pointer, wrong), field_name(&pointer));
        }
    }
    for wrong in [Value::Null, json!("state"), json!([1])] {
        assert_state_refused(&wrong, "Dictionary");
    }
}

#[test]
fn a_state_with_an_impossible_value_is_refused_by_its_name() {
    for (pointer, value) in [
        ("/version", json!(0)),
        ("/version", json!(1.5)),
        ("/instant_micros", json!("12x")),
        ("/instant_micros", json!("12.5")),
        ("/instant_micros", json!("1.25e1")),
        ("/fast_forward", json!("two\nlines")),
        ("/instant_micros", json!(i64::MAX)),
        ("/instant_micros", json!(1e300)),
        ("/speed", json!("NaN")),
        ("/speed", json!(1e8)),
        ("/paused", json!("maybe")),
        ("/alarms/1/id", json!("in")),
        ("/alarms/1/id", json!("")),
        ("/alarms/2/rule/every/period_micros", json!(0)),
        ("/alarms/3/rule/daily/time_micros", json!(-1)),
        ("/alarms/5/rule/yearly/month", json!(0)),
        ("/alarms/6/rule/solar/event", json!("teatime")),
        ("/fast_forward/running/target_micros", json!(0)),
        ("/fast_forward/running/rate", json!("inf")),
    ] {
        assert_state_refused(&with(pointer, value), field_name(pointer));
    }
}

#[test]
fn a_newer_state_is_refused_as_such_whatever_else_it_holds() {
    assert_state_refused(&json!({ "version": 3.0, "moment": [] }), "newer");
}
