//! Clients keep with their server over a slow, lossy link.

use std::mem::take;

use cycle::{Event, Place, When};

use crate::Cycle;
use crate::link::*;
use crate::support::*;

#[test]
fn a_late_client_follows_a_pause_and_a_sleep() {
    for seed in 0..40 {
        let mut server = started(built(months_of(28, 4), Place::default(), "0001-01-03 21:28"));
        server.schedule("before the join", When::In { game_seconds: 60.0 }).unwrap();
        server.schedule("noise", When::Daily { hour: 2, minute: 0 }).unwrap();
        let mut game = Game::new(server, SLOW, seed);
        game.transport = TRANSPORTS[seed as usize % 2];
        game.run(4.0);
        game.join();
        game.run(0.5);
        assert_eq!(reading(&game.clients[0].cycle)[..16], *"0001-01-03 21:30");
        game.clients[0].log.retain(|(_, event)| event.is_passage());
        game.server.log.clear();
        let requests: [fn(&mut Cycle); 3] = [
            |it| set_paused(it, true),
            |it| set_paused(it, false),
            |it| it.advance_to(7, 0).unwrap(),
        ];
        for request in requests {
            game.server.request(request);
            for _ in 0..20 {
                game.run(0.5);
                assert!(game.worst_gap_seconds() < MINUTE_SECONDS);
            }
        }
        game.assert_every_peer_heard_the_same();
        game.assert_no_client_went_backwards();
        let log = &game.clients[0].log;
        assert_eq!(passage(log), [Event::DayStarted(4), alarm("noise"), Event::SunRose]);
        let minutes: Vec<_> = log.iter().filter(|(_, it)| is_minute(it)).map(|it| it.0).collect();
        assert!(minutes.windows(2).all(|pair| pair[1] == after(pair[0], MINUTE_SECONDS)));
    }
}

#[test]
fn a_lost_pause_is_made_good_within_a_game_minute() {
    let mut game = Game::of_three(running("2025-04-08 08:00"), DOWN, 0);
    game.server.request(|cycle| set_paused(cycle, true));
    game.run(0.5);
    game.link = SLOW;
    game.run(10.0);
    assert!(game.worst_gap_seconds() < MINUTE_SECONDS);
}

#[test]
fn a_pause_whose_every_repeat_is_lost_comes_with_the_heartbeat() {
    let mut game = Game::of_three(running("2025-04-08 08:00"), DOWN, 0);
    game.server.request(|cycle| set_paused(cycle, true));
    game.run(8.0);
    assert!(game.clients.iter().all(|client| !client.cycle.flow().paused));
    game.link = SLOW;
    game.run(5.25);
    for client in &game.clients {
        assert!(client.cycle.flow().paused);
        assert_eq!((client.cycle.instant(), jumps(&client.log)), (game.server.cycle.instant(), 0));
    }
}

#[test]
fn a_client_that_runs_ahead_hears_nothing_that_the_server_never_reaches() {
    let mut game = Game::of_three(running("2025-04-08 23:59"), DOWN, 0);
    game.run(1.5);
    game.server.request(|cycle| cycle.set_time_of_day(23.9).unwrap());
    game.run(3.0);
    game.link = SLOW;
    game.run(20.0);
    game.assert_every_peer_heard_the_same();
    assert_eq!(passage(&game.server.log).len(), 1);
}

#[test]
fn clients_run_backwards_with_their_server_and_hear_the_same_again() {
    let mut game = Game::of_three(running("2025-04-08 23:58"), BAD, 1);
    for speed in [1.0, -1.0, 1.0] {
        game.server.request(|cycle| set_speed(cycle, speed));
        game.run(10.0);
        assert!(game.worst_gap_seconds() < MINUTE_SECONDS);
    }
    game.assert_every_peer_heard_the_same();
    assert_eq!(passage(&game.server.log).len(), 2);
}

#[test]
fn a_time_lapse_is_seen_and_finished_everywhere() {
    let mut game = Game::of_three(running("2025-04-08 22:00"), BAD, 2);
    game.server.request(|cycle| cycle.fast_forward_to(6, 0, 4.0).unwrap());
    game.run(2.0);
    assert!(game.clients.iter().all(|client| client.cycle.is_fast_forwarding()));
    assert!(game.worst_gap_seconds() < 2.0 * HOUR_SECONDS);
    game.run(3.0);
    game.assert_every_peer_heard_the_same();
    for client in &game.clients {
        let finished = Event::FastForwardFinished { reached_target: true };
        assert_eq!(instants_of(&client.log, &finished), [utc("2025-04-09 06:00")]);
    }
}

#[test]
fn a_sleep_through_many_alarms_survives_the_loss_of_its_first_message() {
    let mut server = running("2025-04-08 22:00");
    server.schedule("crop", When::Every { game_seconds: 100.0 }).unwrap();
    let mut game = Game::of_three(server, DOWN, 0);
    game.server.request(|cycle| cycle.advance_to(6, 0).unwrap());
    game.run(0.15);
    game.link = SLOW;
    game.assert_every_peer_heard_the_same();
}

#[test]
fn a_long_outage_loses_no_day_and_ends_in_an_error_if_it_loses_an_event() {
    let mut game = Game::of_three(running("2025-04-08 23:50"), DOWN, 0);
    let mut outage = |request: fn(&mut Cycle)| {
        game.link = DOWN;
        game.server.request(request);
        game.run(60.0);
        game.link = SLOW;
        game.run(7.0);
        assert!(game.worst_gap_seconds() < MINUTE_SECONDS);
        let (log, faults) = (take(&mut game.clients[0].log), take(&mut game.clients[0].faults));
        assert!(faults.iter().all(|fault| fault.message.contains("missed some")));
        (passage(&log).len(), jumps(&log), faults.len())
    };
    assert_eq!(outage(|_| {}), (1, 0, 0));
    assert_eq!(
        outage(|it| it.schedule("lost", When::In { game_seconds: 60.0 }).unwrap()),
        (0, 1, 1)
    );
    assert_eq!(outage(|cycle| cycle.set_year(2020).unwrap()), (0, 1, 1));
}

#[test]
fn a_night_passes_in_the_place_where_the_server_spent_it() {
    let mut game = Game::of_three(running("2025-06-20 22:00"), SLOW, 0);
    game.server.request(|cycle| cycle.advance_to(7, 0).unwrap());
    game.server.request(|cycle| cycle.change_place(|place| place.latitude = 80.0).unwrap());
    game.assert_every_peer_heard_the_same();
    assert!(passage(&game.server.log).contains(&Event::SunRose));
}

#[test]
fn a_client_that_runs_ahead_misses_no_sunrise_in_the_servers_new_place() {
    let mut game = Game::of_three(running_in(fixed_daylight(9.0, 18.0), "05:59"), DOWN, 0);
    game.server.request(|cycle| {
        set_paused(cycle, true);
        cycle.change_place(|place| place.fixed_sunrise_hour = 6.0).unwrap();
    });
    game.run(4.0);
    game.link = SLOW;
    game.server.request(|cycle| set_paused(cycle, false));
    game.run(5.0);
    game.assert_every_peer_heard_the_same();
    assert_eq!(passage(&game.server.log), [Event::SunRose]);
}

#[test]
fn what_a_loaded_save_owes_is_heard_everywhere() {
    let (mut sleeper, mut saved) = (running("2025-04-08 23:59"), Vec::new());
    sleeper.advance(60.0).unwrap();
    deliver(&mut sleeper, |cycle, _| saved.push(cycle.save_state()));
    let mut game = Game::of_three(running("12:00"), SLOW, 0);
    game.server.request(|cycle| cycle.load_state(&saved[0]).unwrap());
    game.run(1.0);
    game.assert_every_peer_heard_the_same();
    assert_eq!(passage(&game.server.log), [Event::DayStarted(sleeper.now().day_number())]);
}

#[test]
fn an_idle_server_sends_little() {
    /// Godot's and ENet's, on each message.
    const HEADER_BYTES: usize = 13;
    for (transport, day_length_minutes, header_bytes, most) in [
        (Transport::OneWay, 48.0, 0, 30.0),
        (Transport::OneWay, 5.0, 0, 30.0),
        (Transport::Reliable, 48.0, HEADER_BYTES, 30.0),
        (Transport::Reliable, 20.0, HEADER_BYTES, 50.0),
        (Transport::Reliable, 5.0, HEADER_BYTES, 50.0),
        (Transport::Reliable, 0.5, HEADER_BYTES, 50.0),
    ] {
        let mut server = running_in(berlin(), "2025-04-08 08:00");
        server.change_flow(|flow| flow.day_length_minutes = day_length_minutes).unwrap();
        let (mut game, seconds) = (Game::new(server, SLOW, 0), day_length_minutes.max(5.0) * 60.0);
        game.transport = transport;
        game.join();
        game.run(seconds);
        let bytes = game.clients[0].received_bytes + game.message_count * header_bytes;
        let bytes_per_second = bytes as f64 / seconds;
        println!("{transport:?}, a day of {day_length_minutes} minutes: {bytes_per_second:.1} B/s");
        assert!(bytes_per_second < most);
    }
}

fn shown_minute(peer: &Player) -> f64 {
    (peer.cycle.instant().seconds() / MINUTE_SECONDS).floor()
}

#[test]
fn clients_never_show_a_minute_that_a_pausing_server_has_not_reached() {
    let cases =
        [(Transport::OneWay, SLOW), (Transport::Reliable, SLOW), (Transport::Reliable, BAD)];
    for ((transport, link), speed) in
        cases.into_iter().flat_map(|it| [1.0, 2.4, 16.0, 300.0].map(|speed| (it, speed)))
    {
        let mut game = Game::over(transport, running("2025-04-08 08:00"), link, 0);
        let mut run = |request: &dyn Fn(&mut Cycle), frames: usize| {
            game.server.request(request);
            for _ in 0..frames {
                game.run_frame();
                assert!(
                    game.clients.iter().all(|it| shown_minute(it) <= shown_minute(&game.server))
                );
            }
            game.clients.iter().all(|client| shown_minute(client) == shown_minute(&game.server))
        };
        for round in 0..20 {
            run(
                &|it| it.change_flow(|flow| (flow.speed, flow.paused) = (speed, false)).unwrap(),
                100 + 7 * round,
            );
            run(&|it| it.set_wind(glam::DVec2::splat(round as f64)).unwrap(), 1);
            assert!(run(&|it| set_paused(it, true), 120), "{transport:?} at speed {speed}");
        }
        game.assert_no_client_went_backwards();
    }
}

#[test]
fn a_fast_clock_with_alarms_moves_smoothly_and_under_a_second_late() {
    let mut server = running("2025-04-08 08:00");
    server.schedule("crop", When::Every { game_seconds: 700.0 }).unwrap();
    set_speed(&mut server, 16.0);
    let mut game = Game::over(Transport::Reliable, server, SLOW, 0);
    game.run(3.0);
    let rate = game.server.cycle.rate();
    for _ in 0..1200 {
        let before = game.clients[0].cycle.instant();
        game.run_frame();
        assert_near((game.clients[0].cycle.instant() - before).seconds() * 60.0 / rate, 1.0, 0.5);
        assert!(game.worst_gap_seconds() / rate < 1.0 + SLOW.delay_seconds);
    }
    game.assert_every_peer_heard_the_same();
}

#[test]
fn a_client_that_returns_to_a_paused_servers_minute_repeats_no_alarm_of_its_own() {
    let mut game = Game::of_three(running("2025-04-08 08:00"), DOWN, 0);
    game.clients[0].request(|it| it.schedule("own", When::Daily { hour: 8, minute: 1 }).unwrap());
    game.server.request(|cycle| set_paused(cycle, true));
    game.run(4.0);
    game.link = SLOW;
    game.run(4.0);
    assert_eq!(game.clients[0].returns_to_pause, 1);
    game.server.request(|cycle| set_paused(cycle, false));
    game.run(8.0);
    assert_eq!(game.clients[0].firings("own"), 1);
}
