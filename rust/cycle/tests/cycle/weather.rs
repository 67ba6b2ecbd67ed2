//! The weather's signal, and its part of saves.

use cycle::weather::{Climate, ClimateSpec, Kind, Setting, Settings};
use cycle::{Cause, Cycle, Event};
use glam::Vec2;
use proptest::prelude::*;
use serde_json::json;

use crate::support::*;
use crate::weather_support::*;

fn kinds(log: Log) -> Vec<Event> {
    events(&changes(log))
}

#[test]
fn the_signal_comes_at_the_start_for_each_change_and_at_the_end() {
    let mut cycle = running("2025-04-08 08:00");
    assert_eq!(kinds(advance_days(&mut cycle, 9.0)), []);
    cycle
        .start_weather(Settings { fixed_kind: Some(Kind::Fog), ..Settings::example() }, Vec::new());
    let heard = |kinds: &[Kind]| -> Vec<_> {
        kinds.iter().map(|it| Event::WeatherChanged(Some(*it))).collect()
    };
    assert_eq!(kinds(drain(&mut cycle)), heard(&[Kind::Fog]));
    assert_eq!(kinds(set(&mut cycle, "2026-01-01")), []);
    force(&mut cycle, Kind::Snow, HOUR_SECONDS, HOUR_SECONDS);
    let there_and_back = [Kind::Overcast, Kind::Snow, Kind::Overcast, Kind::Fog];
    assert_eq!(kinds(advance(&mut cycle, 3.0 * HOUR_SECONDS)), heard(&there_and_back));
    assert_eq!(kinds(advance(&mut cycle, -3.0 * HOUR_SECONDS)), heard(&there_and_back));
    cycle.stop_weather();
    assert_eq!(kinds(drain(&mut cycle)), [Event::WeatherChanged(None)]);
}

#[test]
fn a_handler_that_keeps_changing_the_weather_is_stopped() {
    let mut cycle = with_weather(running("2025-04-08 08:00"), 0);
    let flip = |cycle: &mut Cycle| {
        let other = if now(cycle).kind == Kind::Snow { Kind::Fog } else { Kind::Snow };
        cycle.set_weather(Setting::FixedKind(Some(other)))
    };
    flip(&mut cycle).unwrap();
    while cycle.next_event(true).is_some() {
        _ = flip(&mut cycle);
    }
    assert_eq!(cycle.take_runaway().map(|it| it.cause), Some(Cause::Runaway));
}

#[test]
fn a_storm_is_the_same_after_each_load() {
    let mut cycle = with_weather(running("2025-04-08 08:00"), i64::MIN);
    force(&mut cycle, Kind::Snow, -DAY_SECONDS, 20.0 * HOUR_SECONDS);
    force(&mut cycle, Kind::Storm, 0.0, DAY_SECONDS);
    advance(&mut cycle, 1234.5);
    let (saved, storm) = (cycle.save_state(), now(&cycle));
    assert!(storm.kind == Kind::Storm && storm.wetness > 0.5 && storm.snow_depth_metres > 0.0);
    for _ in 0..2 {
        advance_days(&mut cycle, 3.0);
        force(&mut cycle, Kind::Clear, -9.0 * DAY_SECONDS, 20.0 * DAY_SECONDS);
        cycle.load_state(&saved).unwrap();
        assert_eq!(now(&cycle), storm);
    }
    let mut weatherless = running("2000-01-01");
    weatherless.load_state(&saved).unwrap();
    assert_eq!(weatherless.save_state()["weather"], saved["weather"], "it is kept for later");
    assert_eq!(now(&with_weather(weatherless, 7)), storm);
}

#[test]
fn a_state_without_weather_keeps_the_seed_and_ends_the_spells() {
    let mut played = running("2025-04-08 07:00");
    advance(&mut played, HOUR_SECONDS);
    let saved = played.save_state();
    assert_eq!(saved.get("weather"), None);
    let mut cycle = with_weather(running("2025-04-08 08:00"), 5);
    let natural = now(&cycle);
    force(&mut cycle, Kind::Snow, -DAY_SECONDS, 2.0 * DAY_SECONDS);
    cycle.load_state(&saved).unwrap();
    assert_eq!(now(&cycle), natural);
}

#[test]
fn faulty_requests_and_states_are_refused() {
    let mut cycle = with_weather(running("2025-04-08 08:00"), 0);
    assert_refused(&mut cycle, "from_total_seconds", |it| {
        it.force_weather(Kind::Fog, f64::NAN, 9.0)
    });
    assert_refused(&mut cycle, "game_seconds", |it| it.force_weather(Kind::Fog, 0.0, -9.0));
    assert_refused(&mut cycle, "days", |it| it.forecast(1001, &[]).map(drop));
    assert_refused(&mut cycle, "to_total_seconds", |it| {
        it.precipitation_mm([9.0, 0.0], &[]).map(drop)
    });
    force(&mut cycle, Kind::Fog, 600.0, 600.0);
    let stormy =
        Climate::shared(ClimateSpec { storm_share: 1.0, ..ClimateSpec::example() }).unwrap();
    for setting in [Setting::Seed(1), Setting::FixedKind(Some(Kind::Fog)), Setting::Climate(stormy)]
    {
        advance(&mut cycle, 60.0);
        cycle.set_weather(setting).unwrap();
    }
    drain(&mut cycle);
    for (path, value, cause) in [
        ("/weather/changes/1/fixed_kind", json!(7), "weather: changes[1]: fixed_kind must be"),
        ("/weather/changes/0/seed", json!("x"), "weather.changes[0].seed"),
        ("/weather/changes/1/from_micros", json!(0), "changes[1] must be later"),
        ("/weather/changes/2/climate", json!(1), "changes[2]: climate must be an index"),
        ("/weather/climates/0/storm_share", json!(2), "climates[0]: storm_share"),
        ("/weather/forced/0/kind", json!(-1), "forced[0]: kind"),
        ("/weather/forced/0/ease_micros", json!(0), "forced[0]"),
        ("/weather/forced/0/until_micros", json!(0), "forced[0]"),
    ] {
        let mut state = cycle.save_state();
        *state.pointer_mut(path).unwrap() = value;
        assert_refused(&mut cycle, cause, |it| it.load_state(&state));
    }
}

#[test]
fn a_new_zone_keeps_the_weather_and_a_turned_scene_turns_the_wind() {
    let mut cycle = with_weather(running("2025-01-08 08:00"), 0);
    force(&mut cycle, Kind::Rain, -600.0, HOUR_SECONDS);
    let before = now(&cycle);
    cycle.change_place(|place| place.time_zone = "Asia/Tokyo".into()).unwrap();
    assert_eq!(now(&cycle), before);
    cycle.change_place(|place| place.north_degrees = 90.0).unwrap();
    let turned = before.wind_metres_per_second.perp();
    assert!(now(&cycle).wind_metres_per_second.abs_diff_eq(turned, 1e-4));
}

#[test]
fn a_forecast_runs_from_midnight_to_midnight_through_daylight_saving() {
    let cycle = with_weather(running_in(berlin(), "2025-03-25 00:00"), 1);
    let days = cycle.forecast(10, &[]).unwrap();
    assert_eq!((days[0].0.day, days[9].0.month, days[9].0.day), (25, 4, 3));
    let span = [cycle.instant().seconds(), utc("2025-04-03 22:00").seconds()];
    let mm = days.iter().map(|(_, day)| f64::from(day.precipitation_mm)).sum();
    assert!(mm > 1.0);
    assert_near(cycle.precipitation_mm(span, &[]).unwrap(), mm, 1e-3);
}

#[test]
fn lightning_keeps_its_real_pace_in_any_length_of_day_and_none_comes_from_a_skip() {
    for day_length_minutes in [5.0, 48.0, 1440.0] {
        let mut cycle = with_weather(running("2025-07-08 08:00"), 0);
        cycle.change_flow(|flow| flow.day_length_minutes = day_length_minutes).unwrap();
        force(&mut cycle, Kind::Storm, -DAY_SECONDS, 30.0 * DAY_SECONDS);
        let (start, mut strikes) = (cycle.instant(), 0);
        for _ in 0..9000 {
            let before = cycle.instant();
            tick(&mut cycle, 0.1);
            strikes += cycle.strike_since(before, Vec2::ZERO, &[]).into_iter().count();
        }
        assert!((85..125).contains(&strikes), "{strikes} in 15 real minutes");
        assert_eq!(cycle.strike_since(start, Vec2::ZERO, &[]), None);
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn one_step_or_many_give_the_same_changes_and_each_agrees_with_the_query(
        seed: i64,
        steps in prop::collection::vec(1.0..40_000.0_f64, 40),
    ) {
        let [mut one, mut many] = [(); 2].map(|()| with_weather(running_in(berlin(), "2025-03-25"), seed));
        let mut log = Log::new();
        for step in &steps {
            many.advance(step.round()).unwrap();
            log.extend(deliver(&mut many, |cycle, event| {
                if let Event::WeatherChanged(kind) = event {
                    assert_eq!(*kind, Some(now(cycle).kind));
                }
            }));
        }
        let heard = changes(advance(&mut one, steps.iter().map(|it| it.round()).sum()));
        prop_assert!(heard.len() > 5);
        prop_assert_eq!(heard, changes(log));
        prop_assert_eq!(now(&one), now(&many));
    }
}
