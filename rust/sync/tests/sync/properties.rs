//! Whatever a server does, over either transport, every client hears the same.

use cycle::When;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::Cycle;
use crate::link::*;
use crate::support::*;

#[derive(Clone, Debug)]
struct Plan {
    seed: u64,
    transport: Transport,
    message_bytes: i64,
    /// Each is a kind, an amount and the real seconds until the next.
    acts: Vec<(u8, f64, f64)>,
}

fn plans(kinds: u8) -> impl Strategy<Value = Plan> {
    let sizes = prop_oneof![Just(512), Just(1200), 512..=32_768_i64];
    let acts = vec((0..kinds, 0.0..1.0, 0.0..2.0), 1..20);
    (any::<u64>(), 0..2_usize, sizes, acts).prop_map(|(seed, transport, message_bytes, acts)| {
        Plan { seed, transport: TRANSPORTS[transport], message_bytes, acts }
    })
}

fn act(cycle: &mut Cycle, kind: u8, amount: f64) {
    match kind {
        0 => set_paused(cycle, amount < 0.3),
        1 => set_speed(cycle, amount * 300.0),
        2 => cycle.advance(amount * DAY_SECONDS).unwrap(),
        3 => cycle.fast_forward_to(6, 0, amount * 3.0).unwrap(),
        4 => cycle.interrupt(),
        5 => cycle.set_time_of_day(amount * 24.0).unwrap(),
        6 => cycle
            .change_flow(|it| {
                (it.night_speed, it.twilight_speed) = (1.0 + amount * 5.0, 2.0 - amount * 1.9)
            })
            .unwrap(),
        7 => cycle.schedule("once", When::In { game_seconds: amount * HOUR_SECONDS }).unwrap(),
        8 => cycle.change_place(|place| place.north_degrees = amount).unwrap(),
        9 => {
            let burst = When::In { game_seconds: amount * MINUTE_SECONDS };
            for index in 0..1000 {
                cycle.schedule(&format!("burst {index}"), burst).unwrap();
            }
        }
        10 => cycle.schedule(&"long".repeat(1000), When::In { game_seconds: amount }).unwrap(),
        // From here on, the server's own clock can go back without a jump.
        11 => set_speed(cycle, amount * -300.0),
        12 => cycle.advance(amount * -DAY_SECONDS).unwrap(),
        _ => cycle.change_place(|place| place.utc_offset = (amount * 12.0).round()).unwrap(),
    }
}

fn play(Plan { seed, transport, message_bytes, acts }: Plan, shares_id: bool) -> Game {
    let mut server = running("2025-04-08 08:00");
    server.change_options(|it| it.message_bytes = message_bytes).unwrap();
    server.schedule("crop", When::Every { game_seconds: 2000.0 }).unwrap();
    let mut game = Game::over(transport, server, BAD, seed);
    game.failed_share = 0.05;
    // The second client hears the bell only from the server.
    for peer in [&mut game.server, &mut game.clients[0]].into_iter().filter(|_| shares_id) {
        peer.cycle.schedule("bell", When::Daily { hour: 8, minute: 30 }).unwrap();
    }
    for (kind, amount, wait_seconds) in acts {
        game.server.request(|cycle| act(cycle, kind, amount));
        game.run(wait_seconds);
    }
    game.failed_share = 0.0;
    game.server.request(|cycle| {
        cycle.interrupt();
        set_speed(cycle, 1.0);
        set_paused(cycle, false);
        cycle.change_flow(|it| (it.night_speed, it.twilight_speed) = (1.0, 1.0)).unwrap();
        // A client that ran ahead at the old speed waits for the server to catch up.
        cycle.advance(DAY_SECONDS).unwrap();
    });
    game.settle();
    assert!(game.worst_gap_seconds() < MINUTE_SECONDS);
    assert!(game.largest_message_bytes <= message_bytes as usize);
    game
}

/// With a fifth of all messages lost, about one burst in 2,000 loses all eight copies of some part.
/// Such a game can't be compared, but it must have been told.
fn has_lost_every_copy(game: &mut Game) -> bool {
    game.server.request(|cycle| set_paused(cycle, true));
    game.settle();
    let is_told = |client: &Player| !client.faults.is_empty() && jumps(&client.log) > 0;
    game.transport == Transport::OneWay && game.clients.iter().any(is_told)
}

/// Allows such games to be one in a hundred at most.
fn config() -> ProptestConfig {
    let config = seeded(100);
    ProptestConfig { max_global_rejects: config.cases / 100, ..config }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn clients_of_a_forward_server_go_back_only_to_a_pause_that_came_late(plan in plans(11)) {
        let mut game = play(plan, false);
        prop_assume!(!has_lost_every_copy(&mut game));
        game.assert_every_peer_heard_the_same();
        if game.transport == Transport::Reliable {
            game.assert_no_client_went_backwards();
        }
        assert!(game.clients.iter().all(|it| it.backward_frames == it.returns_to_pause));
    }

    #[test]
    fn every_peer_hears_each_passage_once_whatever_the_server_does(plan in plans(14)) {
        // A one-way client may guess past its own alarm's time when the server never gets there.
        let shares_id = plan.transport == Transport::Reliable;
        let mut game = play(plan, shares_id);
        prop_assume!(!has_lost_every_copy(&mut game));
        game.assert_every_peer_heard_the_same();
    }

    #[test]
    fn an_id_that_both_sides_use_fires_once_while_time_only_passes(plan in plans(5)) {
        let mut game = play(plan, true);
        prop_assume!(!has_lost_every_copy(&mut game));
        // A one-way client's own alarm may fire before the news of an earlier one has come.
        let bells = game.server.firings("bell");
        for peer in game.clients.iter_mut().chain([&mut game.server]) {
            assert_eq!(peer.firings("bell"), bells);
            peer.log.retain(|(_, event)| *event != alarm("bell"));
        }
        game.assert_every_peer_heard_the_same();
    }
}
