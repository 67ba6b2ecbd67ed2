//! An id that both a client and its server use.

use cycle::When;

use crate::Cycle;
use crate::link::*;
use crate::support::*;

const BELL: When = When::Daily { hour: 9, minute: 0 };

fn paused_game(transport: Transport) -> Game {
    let mut server = running("2025-04-08 08:00");
    set_paused(&mut server, true);
    Game::over(transport, server, SLOW, 0)
}

/// How often the first client hears the bell in that time.
fn bells_in(game: &mut Game, game_seconds: f64) -> usize {
    game.clients[0].log.clear();
    game.server.request(|cycle| cycle.advance(game_seconds).unwrap());
    game.settle();
    game.clients[0].firings("bell")
}

#[test]
fn an_alarm_that_every_peer_schedules_fires_once_on_each() {
    let mut game = Game::new(running("2030-04-08 08:00"), SLOW, 0);
    game.join();
    let schedule = |cycle: &mut Cycle| {
        cycle.schedule("cancels itself", When::Daily { hour: 8, minute: 5 }).unwrap();
        cycle.schedule("once", When::In { game_seconds: 100.0 }).unwrap();
        cycle.schedule("repeats", When::Every { game_seconds: 130.0 }).unwrap();
    };
    // The client's count from its own time, since the first snapshot hasn't come yet.
    for peer in [&mut game.server, &mut game.clients[0]] {
        peer.request(schedule);
        peer.handler = |cycle, event| {
            if *event == alarm("cancels itself") {
                cycle.cancel("cancels itself");
            }
        };
    }
    game.clients[0]
        .request(|cycle| cycle.schedule("only here", When::Daily { hour: 8, minute: 3 }).unwrap());
    game.run(20.0);
    game.server.request(|cycle| set_paused(cycle, true));
    game.run(1.0);
    let times = |peer: &Player| {
        ["cancels itself", "once", "only here"].map(|id| instants_of(&peer.log, &alarm(id)).len())
    };
    assert_eq!((times(&game.server), times(&game.clients[0])), ([1, 1, 0], [1, 1, 1]));
    // Its own beat is out of step with the server's, and may have come first.
    let repeats = |peer: &Player| instants_of(&peer.log, &alarm("repeats")).len();
    assert!(repeats(&game.server) == 4 && (4..=5).contains(&repeats(&game.clients[0])));
}

#[test]
fn a_clients_former_alarm_hides_none_of_the_servers() {
    let endings: [fn(&mut Cycle); 2] = [|it| assert!(it.cancel("bell")), |it| it.cancel_all()];
    for (transport, ending) in TRANSPORTS.into_iter().zip(endings) {
        for servers in [BELL, When::Every { game_seconds: DAY_SECONDS }] {
            let mut game = paused_game(transport);
            game.clients[0].request(|cycle| cycle.schedule("bell", BELL).unwrap());
            assert_eq!(bells_in(&mut game, 2.0 * DAY_SECONDS + HOUR_SECONDS), 3);
            game.clients[0].request(ending);
            game.server.request(|cycle| cycle.schedule("bell", servers).unwrap());
            assert_eq!(bells_in(&mut game, 3.0 * DAY_SECONDS), 3);
        }
    }
}

#[test]
fn a_clients_past_one_shot_alarm_hides_none_of_the_servers() {
    let mut game = paused_game(Transport::Reliable);
    let soon =
        |cycle: &mut Cycle| cycle.schedule("bell", When::In { game_seconds: 600.0 }).unwrap();
    game.clients[0].request(soon);
    assert_eq!(bells_in(&mut game, HOUR_SECONDS), 1);
    game.server.request(soon);
    assert_eq!(bells_in(&mut game, HOUR_SECONDS), 1);
}

#[test]
fn days_on_which_only_one_side_had_the_alarm_are_not_saved_up() {
    let mut game = paused_game(Transport::Reliable);
    game.clients[0].request(|cycle| cycle.schedule("bell", BELL).unwrap());
    assert_eq!(bells_in(&mut game, 5.0 * DAY_SECONDS), 5);
    game.server
        .request(|cycle| cycle.schedule("bell", When::Every { game_seconds: 600.0 }).unwrap());
    // The client's firing of yesterday, and its next, each stand for one of the server's.
    assert_eq!(bells_in(&mut game, 3000.0), 4);
    game.server.request(|cycle| assert!(cycle.cancel("bell")));
    assert_eq!(bells_in(&mut game, 5.0 * DAY_SECONDS), 4);
}

#[test]
fn a_hundred_thousand_shared_ids_each_fire_once() {
    let mut game = paused_game(Transport::Reliable);
    game.clients.truncate(1);
    for peer in [&mut game.server, &mut game.clients[0]] {
        for index in 0..100_000 {
            peer.cycle.schedule(&index.to_string(), BELL).unwrap();
        }
    }
    game.server.request(|cycle| cycle.advance_to(10, 0).unwrap());
    game.assert_every_peer_heard_the_same();
}

#[test]
fn a_shared_alarm_fires_once_though_an_earlier_handler_sets_the_time() {
    let mut game = paused_game(Transport::Reliable);
    game.server.cycle.schedule("faint", BELL).unwrap();
    game.server.handler = |cycle, event| {
        if *event == alarm("faint") {
            cycle.set_time_of_day(20.0).unwrap();
        }
    };
    for peer in [&mut game.server, &mut game.clients[0]] {
        peer.cycle.schedule("bell", BELL).unwrap();
    }
    assert_eq!(bells_in(&mut game, 2.0 * HOUR_SECONDS), 1);
}

#[test]
fn just_after_a_cancel_only_the_clients_last_firing_stands_for_one_of_the_servers() {
    let mut game = paused_game(Transport::Reliable);
    let often = |it: &mut Cycle| it.schedule("bell", When::Every { game_seconds: 10.0 }).unwrap();
    game.clients[0].request(often);
    assert_eq!(bells_in(&mut game, 150.0), 15);
    game.clients[0].request(|cycle| assert!(cycle.cancel("bell")));
    game.server.request(often);
    assert_eq!(bells_in(&mut game, 150.0), 14);
}
