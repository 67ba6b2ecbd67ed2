//! Shared alarms, for a move to a new host, and shared clouds.

use cycle::{Cause, When};
use proptest::prelude::*;

use crate::Cycle;
use crate::link::*;
use crate::support::*;

fn host() -> Cycle {
    let mut server = running("2025-04-08 08:00");
    server.change_options(|it| it.shares_alarms = true).unwrap();
    let date = cycle::Date::new(2025, 4, 9);
    for hour in [9, 13, 20] {
        let kinds = [
            When::In { game_seconds: hour as f64 * HOUR_SECONDS },
            When::Every { game_seconds: hour as f64 },
            When::At { date, hour, minute: 0 },
            When::Daily { hour, minute: 0 },
            When::Weekly { weekday: 3, hour, minute: 0 },
            When::Yearly { month: 4, day: 9, hour, minute: 0 },
            When::Solar { event: "sunset", offset_minutes: hour as f64 },
        ];
        for (index, when) in kinds.into_iter().enumerate() {
            server.schedule(&format!("{hour} {index}"), when).unwrap();
        }
    }
    server
}

fn leave(client: &mut Player) {
    client.request(|it| it.peer.replay_at_once());
    client.request(Cycle::stop_following);
}

fn edit(cycle: &mut Cycle, kind: u8) {
    match kind {
        0 => drop(cycle.cancel("9 3")),
        1 => cycle.schedule("9 1", When::Every { game_seconds: 77.0 }).unwrap(),
        2 => cycle.change_place(|place| place.utc_offset += 1.0).unwrap(),
        3 => cycle.load_state(&host().save_state()).unwrap(),
        4 => cycle.forget_past_alarms(),
        5 => cycle.advance(HOUR_SECONDS * 3.0).unwrap(),
        _ => cycle.cancel_all(),
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_client_that_takes_over_has_the_servers_alarms(
        transport in 0..2_usize,
        edits in prop::collection::vec(0..7_u8, 0..8),
    ) {
        let mut game = Game::over(TRANSPORTS[transport], host(), SLOW, 0);
        game.server.request(|cycle| set_paused(cycle, true));
        for kind in edits {
            game.server.request(|cycle| edit(cycle, kind));
            game.run(0.2);
        }
        game.join();
        game.settle();
        for client in &mut game.clients {
            assert_eq!(client.cycle.alarms(), []);
            leave(client);
            assert_eq!(client.cycle.save_state()["alarms"], game.server.cycle.save_state()["alarms"]);
            assert_eq!(client.faults, []);
        }
    }
}

#[test]
fn no_firing_is_lost_or_repeated_when_the_host_vanishes() {
    for (transport, speed) in TRANSPORTS.into_iter().flat_map(|it| [(it, 1.0), (it, 16.0)]) {
        let mut server = host();
        set_paused(&mut server, true);
        let mut game = Game::over(transport, server, SLOW, 0);
        game.server
            .request(|it| it.change_flow(|it| (it.speed, it.paused) = (speed, false)).unwrap());
        game.run(5.0);
        // The client guesses on for a while before it learns that the host is gone.
        (game.link, game.failed_share) = (DOWN, 1.0);
        game.run(if speed == 1.0 { 3.0 } else { 0.4 });
        leave(&mut game.clients[0]);
        for peer in [&mut game.server, &mut game.clients[0]] {
            peer.request(|cycle| cycle.advance_to(21, 0).unwrap());
        }
        assert!(
            passage(&game.clients[0].log) == passage(&game.server.log),
            "{transport:?} {speed}"
        );
    }
}

#[test]
fn a_client_gives_up_the_old_hosts_alarms_when_it_joins_the_new_one() {
    let mut game = Game::over(Transport::Reliable, host(), SLOW, 0);
    game.run(1.0);
    let client = &mut game.clients[0];
    client.cycle.schedule("9 3", When::Daily { hour: 1, minute: 0 }).unwrap();
    leave(client);
    assert_eq!(client.cycle.alarms().len(), 21);
    client.cycle.schedule("13 3", When::Daily { hour: 2, minute: 0 }).unwrap();
    client.request(Cycle::start_following);
    let ids: Vec<_> = client.cycle.alarms().into_iter().map(|it| it.id.to_string()).collect();
    assert_eq!(ids, ["9 3", "13 3"]);
}

#[test]
fn alarms_stay_secret_without_the_option_and_a_missing_list_is_reported() {
    let mut server = host();
    server.change_options(|it| it.shares_alarms = false).unwrap();
    let mut game = Game::of_three(server, SLOW, 0);
    game.run(1.0);
    leave(&mut game.clients[0]);
    assert_eq!((game.clients[0].cycle.alarms(), &game.clients[0].faults[..]), (vec![], &[][..]));
    game.clients.remove(0);
    game.server.request(|cycle| cycle.change_options(|it| it.shares_alarms = true).unwrap());
    game.run(1.0);
    leave(&mut game.clients[0]);
    assert_eq!(game.clients[0].cycle.alarms().len(), 21);

    let mut hasty = running("12:00");
    hasty.apply_sync_snapshot(&host().sync_snapshot(0.0, 1.0), 0.0).unwrap();
    hasty.stop_following();
    assert!(hasty.take_sync_fault().is_some_and(|it| it.message.contains("before its alarms")));
}

fn clouds(cycle: &Cycle) -> (f32, i64) {
    (cycle.cloud_settings().cloud_cover, cycle.cloud_settings().cloud_seed)
}

fn cloudy(is_shared: bool) -> Cycle {
    let mut cycle = running("12:00");
    cycle.set_shares_clouds(is_shared);
    cycle.change_clouds(|it| (it.cloud_cover, it.cloud_seed) = (0.7, i64::MIN + 1)).unwrap();
    cycle
}

#[test]
fn clouds_travel_only_with_the_option() {
    for transport in TRANSPORTS {
        let mut game = Game::over(transport, cloudy(false), SLOW, 0);
        assert_eq!(clouds(&game.clients[0].cycle), (0.3, 0));
        game.clients[0].cycle.change_clouds(|it| it.cloud_cover = 0.1).unwrap();

        let mut game = Game::over(transport, cloudy(true), SLOW, 0);
        game.clients[1].cycle.set_shares_clouds(false);
        game.server.cycle.change_clouds(|it| it.cloud_cover = 0.9).unwrap();
        game.join();
        game.run(1.0);
        let covers: Vec<_> = game.clients.iter().map(|it| clouds(&it.cycle)).collect();
        assert_eq!(covers, [0.9, 0.7, 0.9].map(|cover| (cover, i64::MIN + 1)));
        let client = &mut game.clients[0].cycle;
        assert_refused(client, "authority", |it| it.change_clouds(|it| it.cloud_seed = 1));
    }
}

#[test]
fn a_tween_of_the_servers_cover_is_smooth_on_a_client() {
    let mut game =
        Game::over(Transport::Reliable, cloudy(true), Link { jitter_seconds: 0.0, ..SLOW }, 0);
    let mut covers = Vec::new();
    for frame in 0..180 {
        let cover = (0.7 - 0.005 * frame as f32).max(0.0);
        game.server.cycle.change_clouds(|it| it.cloud_cover = cover).unwrap();
        game.run_frame();
        covers.push(clouds(&game.clients[0].cycle).0);
    }
    assert!(covers.windows(2).all(|pair| (0.0..0.0075).contains(&(pair[0] - pair[1]))));
    assert_eq!(covers.last(), Some(&0.0));
}

#[test]
fn clouds_are_saved_and_loaded_only_with_the_option() {
    let loaded = |saver_shares, loader_shares| {
        let mut cycle = running("12:00");
        cycle.set_shares_clouds(loader_shares);
        cycle.load_state(&cloudy(saver_shares).save_state()).unwrap();
        clouds(&cycle)
    };
    assert_eq!(loaded(true, true), (0.7, i64::MIN + 1));
    assert_eq!([loaded(true, false), loaded(false, true)], [(0.3, 0); 2]);
    let (cycle, mut state) = (&mut cloudy(true), cloudy(true).save_state());
    state["cloud_cover"] = 2.into();
    assert_eq!(assert_refused(cycle, "cloud_cover", |it| it.load_state(&state)).cause, Cause::Data);
}

#[test]
fn a_message_size_outside_the_limits_is_refused() {
    for bytes in [511, 32_769, -1] {
        let cycle = &mut running("12:00");
        assert_refused(cycle, "sync_message_bytes", |it| {
            it.change_options(|it| it.message_bytes = bytes)
        });
        assert_eq!(cycle.peer.options().message_bytes, 8192);
    }
}
