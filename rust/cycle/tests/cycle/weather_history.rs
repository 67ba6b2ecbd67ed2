//! What a game does to its weather has a date: also after a load.

use cycle::weather::{Conditions, Kind, Setting, Settings};
use cycle::{Cycle, Event};

use crate::support::*;
use crate::weather_support::*;

fn dry_game() -> Cycle {
    let mut cycle = with_weather(running("2025-04-08 08:00"), 0);
    cycle.set_weather(climate(5.0, 0.0)).unwrap();
    drain(&mut cycle);
    cycle
}

fn mm_in_last(cycle: &Cycle, days: f64) -> f64 {
    let now_seconds = cycle.instant().seconds();
    cycle.precipitation_mm([now_seconds - days * DAY_SECONDS, now_seconds], &[]).unwrap()
}

#[test]
fn a_fixed_kind_shows_at_once_and_leaves_dry_days_dry() {
    for kind in [Kind::Rain, Kind::Snow] {
        let mut cycle = dry_game();
        advance_days(&mut cycle, 3.3);
        cycle.set_weather(fixed(kind)).unwrap();
        assert_eq!(events(&drain(&mut cycle)), [Event::WeatherChanged(Some(kind))]);
        let Conditions { wetness, snow_depth_metres, .. } = now(&cycle);
        assert_eq!((mm_in_last(&cycle, 3.3), wetness, snow_depth_metres), (0.0, 0.0, 0.0));
        advance_days(&mut cycle, 1.0);
        assert_near(mm_in_last(&cycle, 9.0), if kind == Kind::Rain { 96.0 } else { 36.0 }, 1e-3);
        assert_eq!(now(&cycle).snow_depth_metres > 0.2, kind == Kind::Snow);
    }
}

#[test]
fn a_change_before_any_time_has_passed_holds_for_all_time() {
    let mut cycle = dry_game();
    set(&mut cycle, "2030-01-01");
    let new_game = cycle.save_state();
    cycle.set_weather(fixed(Kind::Rain)).unwrap();
    assert_near(mm_in_last(&cycle, 3.0), 288.0, 1e-3);
    advance_days(&mut cycle, 1.0);
    let old_game = cycle.save_state();
    cycle.load_state(&new_game).unwrap();
    cycle.set_weather(fixed(Kind::Fog)).unwrap();
    assert_eq!(kind_in(&cycle, -9.0), Kind::Fog);
    let mut fresh = dry_game();
    fresh.load_state(&old_game).unwrap();
    fresh.set_weather(fixed(Kind::Fog)).unwrap();
    assert_eq!([kind_in(&fresh, -0.01), kind_in(&fresh, 0.0)], [Kind::Rain, Kind::Fog]);
}

#[test]
fn after_a_jump_back_the_latest_values_hold_from_there_on() {
    let mut cycle = dry_game();
    for kind in [Kind::Fog, Kind::Rain, Kind::Snow] {
        advance_days(&mut cycle, 2.0);
        cycle.set_weather(fixed(kind)).unwrap();
    }
    set(&mut cycle, "2025-04-11 08:00");
    let kinds = [-0.5, 0.0, 2.0, 9.0].map(|days| kind_in(&cycle, days));
    assert_eq!(kinds, [Kind::Fog, Kind::Snow, Kind::Snow, Kind::Snow]);
}

#[test]
fn time_that_runs_backwards_shows_the_past_as_it_was() {
    let mut cycle = dry_game();
    for kind in [Kind::Fog, Kind::Rain] {
        advance_days(&mut cycle, 2.0);
        cycle.set_weather(fixed(kind)).unwrap();
    }
    drain(&mut cycle);
    let heard = changes(advance_days(&mut cycle, -1.0));
    assert_eq!(events(&heard), [Event::WeatherChanged(Some(Kind::Fog))]);
    cycle.set_weather(fixed(Kind::Rain)).unwrap();
    assert_eq!([kind_in(&cycle, -0.5), kind_in(&cycle, 0.0)], [Kind::Fog, Kind::Rain]);
}

#[test]
fn the_plan_outlives_the_weather() {
    let mut cycle = with_weather(running("2025-04-08 08:00"), 99);
    advance_days(&mut cycle, 1.0);
    force(&mut cycle, Kind::Storm, 0.0, DAY_SECONDS);
    let forecast = cycle.forecast(30, &[]);
    cycle.stop_weather();
    let mut loaded = running("12:00");
    loaded.load_state(&cycle.save_state()).unwrap();
    for mut cycle in [cycle, loaded] {
        cycle.start_weather(Settings::example(), Vec::new());
        assert_eq!((now(&cycle).kind, cycle.forecast(30, &[])), (Kind::Storm, forecast.clone()));
    }
}

#[test]
fn another_scenes_weather_on_the_same_cycle_leaves_the_past_alone() {
    let mut cycle = dry_game();
    advance_days(&mut cycle, 3.0);
    cycle.stop_weather();
    cycle.start_weather(
        Settings { fixed_kind: Some(Kind::Rain), ..Settings::example() },
        Vec::new(),
    );
    assert_eq!((now(&cycle).kind, mm_in_last(&cycle, 3.0)), (Kind::Rain, 0.0));
    let mut town = with_weather(running("12:00"), 0);
    town.load_state(&cycle.save_state()).unwrap();
    assert_ne!(now(&town).kind, Kind::Rain, "the rain is that scene's own");
}

#[test]
fn weather_that_comes_after_a_load_keeps_the_choices_that_the_state_doesnt_have() {
    let mut played = with_weather(running("12:00"), 99);
    advance_days(&mut played, 1.0);
    let mut cycle = running("12:00");
    cycle.load_state(&played.save_state()).unwrap();
    cycle.start_weather(
        Settings::example(),
        vec![Setting::Seed(1), fixed(Kind::Snow), climate(5.0, 0.0)],
    );
    let seed = cycle.forecaster().unwrap().plan().latest_settings().seed;
    assert_eq!((seed, now(&cycle).kind, mm_in_last(&cycle, 90.0)), (99, Kind::Snow, 0.0));
}

#[test]
fn a_state_from_before_the_game_and_its_weather_began_starts_anew() {
    let cycle = running("12:00");
    let (new_game, mut cycle) = (cycle.save_state(), with_weather(cycle, 99));
    advance_days(&mut cycle, 1.0);
    cycle.set_weather(fixed(Kind::Storm)).unwrap();
    cycle.load_state(&new_game).unwrap();
    assert_eq!(cycle.forecaster().unwrap().plan(), &cycle::weather::Plan::of(Settings::example()));
}

#[test]
fn a_scenes_own_kind_stays_in_that_scene_even_after_a_cutscene() {
    let scene = |fixed_kind| {
        let mut cycle = running("12:00");
        cycle.start_weather(Settings { fixed_kind, ..Settings::example() }, Vec::new());
        cycle
    };
    let latest = |cycle: &Cycle| cycle.forecaster().unwrap().plan().latest_settings().fixed_kind;
    let (mut mountain, mut town) = (scene(Some(Kind::Snow)), scene(None));
    town.load_state(&mountain.save_state()).unwrap();
    assert_eq!(latest(&town), None);
    for (kind, on_mountain) in [(Some(Kind::Rain), Kind::Rain), (None, Kind::Snow)] {
        advance_days(&mut town, 1.0);
        town.set_weather(Setting::FixedKind(kind)).unwrap();
        mountain.load_state(&town.save_state()).unwrap();
        assert_eq!(now(&mountain).kind, on_mountain);
    }
}

#[test]
fn a_handler_may_plan_ten_thousand_spells_without_moving_the_snow() {
    let mut cycle = dry_game();
    for index in 0..100 {
        force(&mut cycle, Kind::Snow, f64::from(index) * 8.0 * HOUR_SECONDS, 7.0 * HOUR_SECONDS);
    }
    advance_days(&mut cycle, 34.0);
    let before = (now(&cycle).snow_depth_metres, mm_in_last(&cycle, 40.0));
    assert!(before.0 > 0.5);
    cycle.advance(60.0).unwrap();
    cycle.advance(-60.0).unwrap();
    cycle.set_weather(fixed(Kind::Fog)).unwrap();
    let mut days = 1..10_001;
    deliver(&mut cycle, |cycle, _| {
        for day in days.by_ref() {
            force(cycle, Kind::Rain, f64::from(day) * DAY_SECONDS, HOUR_SECONDS);
        }
    });
    assert_eq!(cycle.forecaster().unwrap().plan().spells().count(), 10_100);
    assert_eq!((now(&cycle).snow_depth_metres, mm_in_last(&cycle, 40.0)), before);
}

#[test]
fn a_spell_comes_and_goes_at_once_while_the_clock_is_paused() {
    let mut cycle = dry_game();
    set_paused(&mut cycle, true);
    let natural = now(&cycle);
    force(&mut cycle, Kind::Rain, -1.0, HOUR_SECONDS);
    assert_eq!(events(&drain(&mut cycle)), [Event::WeatherChanged(Some(Kind::Rain))]);
    assert_eq!(cycle.shown_conditions(cycle.instant(), &[]), Some(now(&cycle)));
    cycle.clear_forced_weather().unwrap();
    assert_eq!(events(&drain(&mut cycle)), [Event::WeatherChanged(Some(natural.kind))]);
}

#[test]
fn the_picture_fades_into_a_sudden_spell_even_if_the_clock_is_then_held() {
    let mut cycle = dry_game();
    force(&mut cycle, Kind::Rain, 0.0, HOUR_SECONDS);
    cycle.hold("cutscene");
    assert_eq!(now(&cycle).kind, Kind::Rain);
    let shown: Vec<_> = (0..8)
        .map(|_| {
            let shown = cycle.shown_conditions(cycle.instant(), &[]).unwrap();
            tick(&mut cycle, 1.0);
            (shown.intensity_mm_per_hour, cycle.take_cloud_change())
        })
        .collect();
    assert_eq!([shown[2], shown[4], shown[6]], [(0.0, true), (2.0, true), (4.0, false)]);
}
