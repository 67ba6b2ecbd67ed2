//! More events than fit in a message, in a buffer, or in the server's backlog.

use cycle::When;

use crate::Cycle;
use crate::link::*;
use crate::support::*;

const WEBSOCKET_BUFFER_BYTES: usize = 65_535;

fn with_daily_alarms(count: i64) -> Cycle {
    let mut server = running("2025-04-08 08:00");
    for index in 0..count {
        let when = When::Daily { hour: index % 24, minute: index % 59 };
        server.schedule(&format!("crop {index}"), when).unwrap();
    }
    server
}

/// For a test that counts the bytes of firings alone.
fn keeping_its_alarms(mut server: Cycle) -> Cycle {
    server.change_options(|it| it.shares_alarms = false).unwrap();
    server
}

#[test]
fn a_night_of_one_repeating_alarm_arrives_whole_in_messages_of_the_size_asked_for() {
    for (transport, message_bytes) in TRANSPORTS.into_iter().flat_map(|it| [(it, 1200), (it, 8192)])
    {
        let mut server = running("2025-04-08 21:00");
        server.change_options(|it| it.message_bytes = message_bytes).unwrap();
        let mut game = Game::over(transport, server, BAD, 0);
        game.server.request(|cycle| {
            set_paused(cycle, true);
            cycle.schedule("drip", When::Every { game_seconds: 10.0 }).unwrap();
            cycle.advance_to(7, 0).unwrap();
        });
        game.join();
        game.run(1.0);
        game.clients.pop();
        game.assert_every_peer_heard_the_same();
        assert!(game.clients[0].firings("drip") > 3590);
        assert_near(game.largest_message_bytes as f64, message_bytes as f64 - 8.0, 8.0);
    }
}

#[test]
fn bytes_grow_in_proportion_to_the_events() {
    for (transport, most_bytes_each) in [(Transport::Reliable, 10.0), (Transport::OneWay, 80.0)] {
        for alarms in [1000, 10_000] {
            let mut game =
                Game::over(transport, keeping_its_alarms(with_daily_alarms(alarms)), SLOW, 0);
            game.clients.truncate(1);
            game.server.request(|cycle| cycle.advance(14.0 * DAY_SECONDS).unwrap());
            game.assert_every_peer_heard_the_same();
            game.run(30.0);
            let events = passage(&game.clients[0].log).len();
            let bytes_each = game.clients[0].received_bytes as f64 / events as f64;
            println!("{transport:?}: {events} events, {bytes_each:.1} bytes each");
            assert!(events > 14 * alarms as usize && bytes_each < most_bytes_each);
        }
    }
}

#[test]
fn a_stalled_client_is_sent_no_more_than_its_buffer_holds_and_delays_no_other() {
    let mut game = Game::over(Transport::Reliable, with_daily_alarms(3000), SLOW, 0);
    game.clients[0].is_stalled = true;
    game.server.request(|cycle| cycle.advance(14.0 * DAY_SECONDS).unwrap());
    game.run(30.0);
    assert!(game.clients[0].unread_bytes() < WEBSOCKET_BUFFER_BYTES);
    assert!(passage(&game.clients[1].log).len() > 42_000);
    game.clients[0].is_stalled = false;
    game.assert_every_peer_heard_the_same();
    assert_eq!(game.reported_losses, 0);
}

#[test]
fn failed_sends_are_noticed_and_made_good() {
    let mut game = Game::over(Transport::Reliable, with_daily_alarms(1000), SLOW, 0);
    game.failed_share = 0.4;
    game.server.request(|cycle| cycle.advance(14.0 * DAY_SECONDS).unwrap());
    game.server.request(|cycle| set_speed(cycle, 0.5));
    game.run(60.0);
    game.failed_share = 0.0;
    game.assert_every_peer_heard_the_same();
    assert!(game.reported_losses > 0);
}

#[test]
fn messages_shrink_until_they_fit_a_small_buffer() {
    let mut game = Game::over(Transport::Reliable, with_daily_alarms(1000), SLOW, 0);
    game.buffer_bytes = 1500;
    game.server.request(|cycle| cycle.advance(14.0 * DAY_SECONDS).unwrap());
    game.assert_every_peer_heard_the_same();
}

#[test]
fn past_the_backlogs_limit_a_client_gets_an_error_and_a_jump_and_then_hears_all_again() {
    for transport in TRANSPORTS {
        let mut game =
            Game::over(transport, keeping_its_alarms(running("2025-04-08 08:00")), SLOW, 0);
        game.server.request(|cycle| {
            for megabyte in 0..17 {
                let id = format!("{megabyte}{}", " ".repeat(1 << 20));
                cycle.schedule(&id, When::In { game_seconds: 1.0 }).unwrap();
            }
        });
        game.settle();
        for client in &mut game.clients {
            assert_eq!((passage(&client.log).len(), jumps(&client.log)), (0, 1));
            assert!(client.faults.pop().is_some_and(|it| it.message.contains("too far behind")));
            client.log.clear();
        }
        game.server.log.clear();
        game.server.request(|cycle| {
            cycle.schedule("next", When::In { game_seconds: 1.0 }).unwrap();
            cycle.advance(DAY_SECONDS).unwrap();
        });
        game.assert_every_peer_heard_the_same();
    }
}

#[test]
fn a_server_that_leaves_in_the_middle_of_a_burst_causes_an_error_and_a_jump() {
    let mut game = Game::over(Transport::Reliable, with_daily_alarms(3000), SLOW, 0);
    game.server.request(|cycle| cycle.advance(14.0 * DAY_SECONDS).unwrap());
    game.run(0.5);
    let client = &mut game.clients[0];
    assert!(client.cycle.peer.is_behind());
    client.request(Cycle::stop_following);
    assert!(matches!(&client.faults[..], [it] if it.message.contains("before all of its events")));
    assert_eq!((jumps(&client.log), &reading(&client.cycle)[..16]), (1, "2025-04-22 08:00"));
}

#[test]
fn a_game_that_never_polls_gets_a_burst_to_each_client_through_its_own_snapshots() {
    for shares_alarms in [false, true] {
        let mut server = with_daily_alarms(1000);
        server.change_options(|it| it.shares_alarms = shares_alarms).unwrap();
        let (mut clients, mut expected) = ([0, 1].map(|_| (running("12:00"), Log::new())), vec![]);
        for second in 0..30 {
            for (client, heard) in &mut clients {
                let snapshot = server.sync_snapshot(second.into(), 0.0);
                assert!(snapshot.len() <= 8192);
                client.apply_sync_snapshot(&snapshot, second.into()).unwrap();
                heard.extend(drain(client));
            }
            if second == 0 {
                expected = passage(&advance(&mut server, 7.0 * DAY_SECONDS));
            }
        }
        assert!(clients.iter().all(|(_, heard)| passage(heard) == expected && jumps(heard) == 1));
    }
}

#[test]
fn every_peer_may_change_its_calendar_in_the_handler_of_the_servers_alarm() {
    for transport in TRANSPORTS {
        let link = Link { jitter_seconds: 0.0, ..SLOW };
        let mut game = Game::over(transport, running("2025-04-08 08:00"), link, 0);
        for peer in game.clients.iter_mut().chain([&mut game.server]) {
            peer.handler = |cycle, event| {
                if *event == alarm("portal") {
                    cycle.set_calendar(months_of(28, 4)).unwrap();
                }
            };
        }
        game.server.request(|it| it.schedule("portal", When::In { game_seconds: 30.0 }).unwrap());
        game.settle();
        assert!(game.clients.iter().all(|it| it.firings("portal") == 1 && it.faults.is_empty()));
        assert!(game.worst_gap_seconds() < MINUTE_SECONDS);
    }
}

#[test]
fn thirty_two_clients_hear_a_sleep() {
    let mut game = Game::over(Transport::Reliable, with_daily_alarms(1000), SLOW, 0);
    game.server.request(|cycle| set_paused(cycle, true));
    for _ in 2..32 {
        game.join();
    }
    game.run(1.0);
    for peer in game.clients.iter_mut().chain([&mut game.server]) {
        peer.log.clear();
    }
    game.link = BAD;
    game.server.request(|cycle| cycle.advance(DAY_SECONDS).unwrap());
    game.assert_every_peer_heard_the_same();
}
