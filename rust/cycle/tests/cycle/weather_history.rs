//! What a game does to its weather has a date: here, on a client, and after a load.

use cycle::weather::{Climate, ClimateSpec, Conditions, Kind, Setting, Settings};
use cycle::{Cycle, Event, Instant, Period, Span};
use proptest::prelude::*;

use crate::link::{BAD, DOWN, Game, SLOW, TRANSPORTS, Transport, set_paused};
use crate::support::*;
use crate::weather::{changes, force, now, with_weather};

fn climate(celsius: f32, mm: f32) -> Setting {
    let spec = ClimateSpec {
        high_celsius: vec![celsius + 3.0; 12],
        low_celsius: vec![celsius - 3.0; 12],
        precipitation_mm: vec![mm; 12],
        ..ClimateSpec::example()
    };
    Setting::Climate(Climate::shared(spec).unwrap())
}

fn fixed(kind: Kind) -> Setting {
    Setting::FixedKind(Some(kind))
}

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

fn kind_in(cycle: &Cycle, days: f64) -> Kind {
    cycle.conditions(after(cycle.instant(), days * DAY_SECONDS), &[]).unwrap().kind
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

fn with_watchers(mut cycle: Cycle) -> Cycle {
    cycle.start_weather(Settings::example(), Vec::new());
    let in_rain = Period { weather_kinds: 1 << Kind::Rain as i64, ..Period::default() };
    cycle.watch_periods(1, vec![in_rain]).unwrap();
    drain(&mut cycle);
    cycle
}

/// A game in which every peer has weather and a list of periods, and has all of the server's plan.
fn watched_game(transport: Transport, server: Cycle, link: crate::link::Link) -> Game {
    let mut game = Game::over(transport, with_watchers(server), link, 1);
    for client in &mut game.clients {
        client.cycle = with_watchers(std::mem::take(&mut client.cycle));
    }
    game.settle();
    for peer in game.clients.iter_mut().chain([&mut game.server]) {
        peer.log.clear();
    }
    game
}

fn weather_heard(log: &Log) -> Log {
    let is_wanted =
        |it: &Event| matches!(it, Event::WeatherChanged(_) | Event::PeriodChanged { .. });
    log.iter().filter(|(_, event)| is_wanted(event)).cloned().collect()
}

#[test]
fn a_client_hears_the_night_under_the_weather_that_it_had() {
    for transport in TRANSPORTS {
        let mut server = running("2025-04-08 20:00");
        set_paused(&mut server, true);
        let mut game = watched_game(transport, server, BAD);
        let saved = game.server.cycle.save_state();
        let requests: [&dyn Fn(&mut Cycle); 8] = [
            &|it| it.set_weather(fixed(Kind::Rain)).unwrap(),
            &|it| it.set_weather(Setting::FixedKind(None)).unwrap(),
            &|it| it.set_weather(Setting::Seed(5)).unwrap(),
            &|it| it.set_weather(climate(12.0, 400.0)).unwrap(),
            &|it| force(it, Kind::Storm, 0.0, 2.0 * DAY_SECONDS),
            // Listeners hear nothing of the snow, as when a handler makes both changes.
            &|it| {
                it.clear_forced_weather().unwrap();
                it.set_weather(fixed(Kind::Snow)).unwrap();
                it.set_weather(fixed(Kind::Fog)).unwrap();
            },
            &|it| it.set_datetime_text("2025-04-09 12:00").unwrap(),
            &|it| it.load_state(&saved).unwrap(),
        ];
        for request in requests {
            game.server.request(|it| it.advance_to(6, 0).unwrap());
            game.server.request(request);
        }
        game.assert_every_peer_heard_the_same();
        let expected = weather_heard(&game.server.log);
        assert!(expected.len() > 15);
        for client in &game.clients {
            assert_eq!(weather_heard(&client.log), expected);
        }
    }
}

fn server_with_spells(count: i32) -> Cycle {
    let mut server = with_weather(running("2025-04-08 08:00"), 3);
    for index in 0..count {
        force(&mut server, Kind::Snow, f64::from(index - 99) * 8.0 * HOUR_SECONDS, HOUR_SECONDS);
    }
    server
}

fn has_servers_plan(game: &Game, client: usize) -> bool {
    let plan = |cycle: &Cycle| cycle.forecaster().unwrap().plan().clone();
    plan(&game.clients[client].cycle) == plan(&game.server.cycle)
}

#[test]
fn ten_thousand_spells_reach_a_client_once_and_the_next_costs_a_few_bytes() {
    let mut game = watched_game(Transport::Reliable, server_with_spells(10_000), SLOW);
    let joined_bytes = game.clients[0].received_bytes;
    assert!(has_servers_plan(&game, 0) && joined_bytes < 250_000, "{joined_bytes}");
    game.server.request(|it| force(it, Kind::Fog, 0.0, 60.0));
    game.run(1.0);
    assert!(has_servers_plan(&game, 0));
    assert!(game.clients[0].received_bytes - joined_bytes < 150);
    assert!(game.largest_message_bytes <= 8192);
}

#[test]
fn a_client_whose_welcome_and_lists_were_lost_gets_the_whole_plan_later() {
    let mut game = watched_game(Transport::OneWay, server_with_spells(120), SLOW);
    game.link = DOWN;
    game.join();
    game.run(30.0);
    game.link = SLOW;
    game.run(6.0);
    game.clients[2].cycle.start_weather(Settings::example(), Vec::new());
    assert!(!has_servers_plan(&game, 2));
    let kinds = |cycle: &Cycle| [0.0, 0.3, 0.34, 0.6].map(|days| kind_in(cycle, days));
    assert_eq!(kinds(&game.clients[2].cycle), kinds(&game.server.cycle), "it has today's");
    game.run(90.0);
    assert!(has_servers_plan(&game, 2));
}

#[derive(Clone, Debug)]
enum Direction {
    Set(Setting),
    Force { kind: Kind, in_seconds: f64, game_seconds: f64 },
    Clear,
}

fn directions() -> impl Strategy<Value = Direction> {
    // Rain comes often, so that spells of one kind meet.
    let kinds = || prop_oneof![Just(Kind::Rain), prop::sample::select(Kind::ALL.to_vec())];
    let starts = prop_oneof![Just(0.0), 1.0..2000.0, 1.0..90_000.0];
    let lengths = prop_oneof![1.0..3000.0, 1.0..200_000.0];
    prop_oneof![
        1 => (0..9_i64).prop_map(|seed| Direction::Set(Setting::Seed(seed))),
        1 => prop::option::of(kinds()).prop_map(|it| Direction::Set(Setting::FixedKind(it))),
        1 => (-8..9, 0..4).prop_map(|(celsius, mm)| Direction::Set(climate(celsius as f32, mm as f32 * 90.0))),
        3 => (kinds(), starts, lengths)
            .prop_map(|(kind, in_seconds, game_seconds)| Direction::Force { kind, in_seconds, game_seconds }),
        1 => Just(Direction::Clear),
    ]
}

/// Every kind of answer about the time before `end`, and the ground at `end` itself.
fn past(cycle: &Cycle, end: Instant) -> String {
    let forecaster = cycle.forecaster().unwrap();
    let answers = (0..36).map(|step| {
        let instant = end - Span::MICROSECOND - Span::SECOND * (7 * step * step * step);
        let kind = forecaster.kind(instant);
        let mm = forecaster.precipitation_mm(instant, end, &[]);
        let clouds = cycle.cloud_drift_km(instant);
        (cycle.conditions(instant, &[]), kind.from, kind.until.min(end), mm, clouds)
    });
    let ground = cycle.conditions(end, &[]).map(|it| (it.wetness, it.snow_depth_metres));
    format!("{:?} {ground:?}", answers.collect::<Vec<_>>())
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn directing_the_weather_from_now_on_changes_no_answer_about_the_past(
        steps in prop::collection::vec((prop_oneof![1..1500_i32, 1..100_000_i32], directions()), 14),
        transport in prop::sample::select(TRANSPORTS.to_vec()),
    ) {
        let mut server = with_weather(running_in(berlin(), "2025-03-28 08:00"), 0);
        server.set_weather(climate(0.0, 150.0)).unwrap();
        set_paused(&mut server, true);
        let (mut game, mut pasts) = (watched_game(transport, server, BAD), Vec::new());
        for (seconds, direction) in steps {
            game.server.request(|it| it.advance(f64::from(seconds)).unwrap());
            let end = game.server.cycle.instant();
            pasts.push((end, past(&game.server.cycle, end)));
            game.server.request(|it| match direction {
                Direction::Set(setting) => it.set_weather(setting).unwrap(),
                Direction::Force { kind, in_seconds, game_seconds } => force(it, kind, in_seconds, game_seconds),
                Direction::Clear => it.clear_forced_weather().unwrap(),
            });
            game.run(0.2);
        }
        game.assert_every_peer_heard_the_same();
        game.join();
        game.clients[2].cycle.start_weather(Settings::example(), Vec::new());
        game.settle();
        let mut loaded = with_weather(running_in(berlin(), "12:00"), 77);
        loaded.load_state(&game.server.cycle.save_state()).unwrap();
        for cycle in [&game.server.cycle, &game.clients[0].cycle, &game.clients[2].cycle, &loaded] {
            for (end, answers) in &pasts {
                prop_assert_eq!(&past(cycle, *end), answers);
            }
        }
        prop_assert_eq!(weather_heard(&game.clients[0].log), weather_heard(&game.server.log));
    }
}
