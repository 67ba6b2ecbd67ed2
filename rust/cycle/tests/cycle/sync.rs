//! Clients keep with their server over a slow, lossy link.

use cycle::{Cycle, Event, Place, When};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::link::*;
use crate::support::*;

fn set_speed(cycle: &mut Cycle, speed: f64) {
    cycle.change_flow(|flow| flow.speed = speed).unwrap();
}

fn set_paused(cycle: &mut Cycle, paused: bool) {
    cycle.change_flow(|flow| flow.paused = paused).unwrap();
}

#[test]
fn a_late_client_follows_a_pause_and_a_sleep() {
    for seed in 0..20 {
        let mut server = started(built(months_of(28, 4), Place::default(), "0001-01-03 21:28"));
        server.schedule("before the join", When::In { game_seconds: 60.0 }).unwrap();
        server.schedule("noise", When::Daily { hour: 2, minute: 0 }).unwrap();
        let mut game = Game::new(server, SLOW, seed);
        game.run(4.0);
        game.join();
        game.run(0.25);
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
    assert!(game.clients.iter().all(|client| client.cycle.flow().paused));
    game.assert_no_client_went_backwards();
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
fn a_long_outage_loses_no_day_and_a_missed_jump_is_made_up() {
    let mut server = running("2025-04-08 23:50");
    server.schedule("too long ago", When::In { game_seconds: 60.0 }).unwrap();
    let mut game = Game::of_three(server, DOWN, 0);
    let mut outage = |request: fn(&mut Cycle)| {
        game.link = DOWN;
        game.server.request(request);
        game.run(60.0);
        game.link = SLOW;
        game.run(7.0);
        assert!(game.worst_gap_seconds() < MINUTE_SECONDS);
        std::mem::take(&mut game.clients[0].log)
    };
    let log = outage(|_| {});
    assert!(matches!(passage(&log)[..], [Event::DayStarted(_)]) && jumps(&log) == 0);
    let log = outage(|cycle| cycle.set_year(2020).unwrap());
    assert_eq!((passage(&log), jumps(&log)), (vec![], 1));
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
    let times = |peer: &Peer| {
        ["cancels itself", "once", "only here"].map(|id| instants_of(&peer.log, &alarm(id)).len())
    };
    assert_eq!((times(&game.server), times(&game.clients[0])), ([1, 1, 0], [1, 1, 1]));
    // Its own beat is out of step with the server's, and may have come first.
    let repeats = |peer: &Peer| instants_of(&peer.log, &alarm("repeats")).len();
    assert!(repeats(&game.server) == 4 && (4..=5).contains(&repeats(&game.clients[0])));
}

#[test]
fn an_idle_server_sends_little() {
    for day_length_minutes in [48.0, 5.0] {
        let mut server = running_in(berlin(), "2025-04-08 08:00");
        server.change_flow(|flow| flow.day_length_minutes = day_length_minutes).unwrap();
        let mut game = Game::new(server, SLOW, 0);
        game.run(day_length_minutes * 60.0);
        let bytes_per_second = game.broadcast_bytes as f64 / (day_length_minutes * 60.0);
        println!("{bytes_per_second:.1} bytes a second with a day of {day_length_minutes} minutes");
        assert!(bytes_per_second < 30.0);
    }
}

fn act(cycle: &mut Cycle, kind: u8, amount: f64) {
    match kind {
        0 => set_paused(cycle, amount < 0.3),
        1 => set_speed(cycle, amount * 300.0),
        2 => cycle.advance(amount * DAY_SECONDS).unwrap(),
        3 => cycle.fast_forward_to(6, 0, amount * 3.0).unwrap(),
        4 => cycle.interrupt(),
        5 => cycle.set_time_of_day(amount * 24.0).unwrap(),
        6 => cycle.change_flow(|flow| flow.night_speed = 1.0 + amount * 5.0).unwrap(),
        7 => cycle.schedule("once", When::In { game_seconds: amount * HOUR_SECONDS }).unwrap(),
        8 => cycle.change_place(|place| place.north_degrees = amount).unwrap(),
        // From here on, the server's own clock can go back without a jump.
        9 => set_speed(cycle, amount * -300.0),
        10 => cycle.advance(amount * -DAY_SECONDS).unwrap(),
        _ => cycle.change_place(|place| place.utc_offset = (amount * 12.0).round()).unwrap(),
    }
}

fn play(seed: u64, acts: Vec<(u8, f64, f64)>) -> Game {
    let mut server = running("2025-04-08 08:00");
    server.schedule("crop", When::Every { game_seconds: 2000.0 }).unwrap();
    let mut game = Game::of_three(server, BAD, seed);
    for (kind, amount, wait_seconds) in acts {
        game.server.request(|cycle| act(cycle, kind, amount));
        game.run(wait_seconds);
    }
    game.server.request(|cycle| {
        cycle.interrupt();
        set_speed(cycle, 1.0);
        set_paused(cycle, false);
        cycle.change_flow(|flow| flow.night_speed = 1.0).unwrap();
        // A client that ran ahead at the old speed waits for the server to catch up.
        cycle.advance(DAY_SECONDS).unwrap();
    });
    game.settle();
    assert!(game.worst_gap_seconds() < MINUTE_SECONDS);
    game
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn clients_of_a_forward_server_never_tick_backwards(
        seed: u64,
        acts in vec((0..9_u8, 0.0..1.0, 0.0..2.0), 1..20),
    ) {
        let mut game = play(seed, acts);
        game.assert_every_peer_heard_the_same();
        game.assert_no_client_went_backwards();
    }

    #[test]
    fn every_peer_hears_each_passage_once_whatever_the_server_does(
        seed: u64,
        acts in vec((0..12_u8, 0.0..1.0, 0.0..2.0), 1..20),
    ) {
        play(seed, acts).assert_every_peer_heard_the_same();
    }
}
