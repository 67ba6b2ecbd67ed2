//! A client has its server's weather, with the same past and the same signals.

use cycle::weather::{Climate, ClimateSpec, Kind, Setting, Settings};
use cycle::{Cause, Event, Instant, Period, Span};
use proptest::prelude::*;

use crate::Cycle;
use crate::link::*;
use crate::support::*;
use crate::weather_support::*;

#[test]
fn a_client_that_joins_in_forced_snow_has_it_at_once_and_follows_changes() {
    for transport in TRANSPORTS {
        let mut server = with_weather(running("2025-07-08 08:00"), 9);
        force(&mut server, Kind::Snow, -8.0 * HOUR_SECONDS, DAY_SECONDS);
        let mut game = Game::over(transport, server, BAD, 1);
        let (climate, hot) = (ClimateSpec::example(), vec![35.0; 12]);
        let client = &mut game.clients[0].cycle;
        client.start_weather(Settings::example(), vec![Setting::FixedKind(Some(Kind::Clear))]);
        assert_eq!(now(client).kind, Kind::Snow);
        drain(client);
        let refusal = assert_refused(client, "server", |it| it.clear_forced_weather());
        assert_eq!(refusal.cause, Cause::NotInCharge);
        game.server.request(|it| {
            it.set_weather(Setting::Climate(
                Climate::shared(ClimateSpec { high_celsius: hot, ..climate }).unwrap(),
            ))
            .unwrap();
            it.clear_forced_weather().unwrap();
            force(it, Kind::Storm, DAY_SECONDS, HOUR_SECONDS);
            it.change_place(|place| (place.utc_offset, place.latitude) = (3.0, -30.0)).unwrap();
        });
        game.assert_every_peer_heard_the_same();
        assert_eq!(game.clients[0].cycle.forecast(9, &[]), game.server.cycle.forecast(9, &[]));
    }
}

#[test]
fn a_long_plan_leaves_room_for_events_in_the_smallest_messages() {
    for transport in TRANSPORTS {
        let mut server = with_weather(running("2025-07-08 08:00"), 9);
        server.change_options(|it| it.message_bytes = 512).unwrap();
        for day in 0..100 {
            force(&mut server, Kind::Fog, day as f64 * HOUR_SECONDS, DAY_SECONDS);
        }
        server.schedule("bell", cycle::When::Every { game_seconds: 600.0 }).unwrap();
        let mut game = Game::over(transport, server, SLOW, 1);
        game.server.request(|it| it.advance(DAY_SECONDS).unwrap());
        game.assert_every_peer_heard_the_same();
        assert!(game.largest_message_bytes <= 640, "{}", game.largest_message_bytes);
    }
}

#[test]
fn weather_that_stays_costs_a_reliable_transport_nothing() {
    let bytes = |server: Cycle| {
        let mut game = Game::over(Transport::Reliable, server, SLOW, 1);
        game.run(5.0);
        let joined_bytes = game.clients[0].received_bytes;
        game.run(120.0);
        game.clients[0].received_bytes - joined_bytes
    };
    assert_eq!(bytes(with_weather(running("08:00"), 0)), bytes(running("08:00")));
}

fn with_watchers(mut cycle: Cycle) -> Cycle {
    cycle.start_weather(Settings::example(), Vec::new());
    let in_rain = Period { weather_kinds: 1 << Kind::Rain as i64, ..Period::default() };
    cycle.watch_periods(1, vec![in_rain]).unwrap();
    drain(&mut cycle);
    cycle
}

/// A game in which every peer has weather and a list of periods, and has all of the server's plan.
fn watched_game(transport: Transport, server: Cycle, link: Link) -> Game {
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
