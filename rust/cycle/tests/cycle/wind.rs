//! The wind: changed, saved and synced.

use cycle::{Cycle, Instant};
use glam::DVec2;

use crate::link::{Game, SLOW};
use crate::support::*;

const GALE: DVec2 = DVec2::new(-40.0, 17.3);

/// The sun's visibility over the next hours, which tells one set of clouds from another.
fn clouds_ahead(cycle: &mut Cycle) -> Vec<f64> {
    let (start, mut seen) = (cycle.instant(), Vec::new());
    for minutes in 0..100 {
        cycle.set_total_seconds(after(start, 60.0 * f64::from(minutes)).seconds()).unwrap();
        drain(cycle);
        seen.push(cycle.sun_visibility());
    }
    cycle.set_total_seconds(start.seconds()).unwrap();
    drain(cycle);
    seen
}

#[test]
fn a_new_node_starts_in_sunshine() {
    let mut cycle = started(Cycle::default());
    for _minute in 0..15 {
        assert!(cycle.sun_visibility() > 0.99);
        advance(&mut cycle, MINUTE_SECONDS);
    }
}

#[test]
fn a_new_wind_moves_the_clouds_on_from_where_they_are() {
    for date in ["2025-04-08", "-9000-04-08", "9000-04-08"] {
        let mut cycle = running(&format!("{date} 09:00"));
        let mut edges = 0;
        for turn in 0..300 {
            advance(&mut cycle, MINUTE_SECONDS);
            let before = cycle.sun_visibility();
            cycle.set_wind(GALE.rotate(DVec2::from_angle(turn.into()))).unwrap();
            assert_near(cycle.sun_visibility(), before, 1e-3);
            edges += usize::from((0.05..0.95).contains(&before));
        }
        assert!(edges > 5, "only a cloud's edge shows a small jump");
    }
}

#[test]
fn a_stronger_wind_brings_more_clouds_past_the_sun() {
    let passings = |wind: DVec2| {
        let mut cycle = running("2025-04-08 11:00");
        cycle.set_wind(wind).unwrap();
        clouds_ahead(&mut cycle).windows(2).filter(|it| (it[0] < 0.5) != (it[1] < 0.5)).count()
    };
    assert!(passings(GALE) > 3 * passings(DVec2::ZERO).max(3));
}

#[test]
fn a_load_brings_back_the_wind_and_its_clouds() {
    let (mut saved, mut loaded) = (running("2025-04-08 11:00"), running("2031-01-01 03:00"));
    saved.set_wind(GALE).unwrap();
    loaded.load_state(&saved.save_state()).unwrap();
    assert_eq!(loaded.wind(), GALE);
    let clouds = clouds_ahead(&mut saved);
    assert_eq!(clouds_ahead(&mut loaded), clouds);
    assert_ne!(clouds_ahead(&mut running("2025-04-08 11:00")), clouds);
}

#[test]
fn a_client_gets_the_servers_wind_and_keeps_its_own_cover() {
    let mut game = Game::of_three(running("2025-04-08 11:00"), SLOW, 1);
    game.server.request(|cycle| cycle.set_wind(GALE).unwrap());
    game.server.request(|cycle| cycle.change_weather(|it| it.cloud_cover = 0.6).unwrap());
    game.assert_every_peer_heard_the_same();
    let (server, client) = (&mut game.server.cycle, &mut game.clients[0].cycle);
    assert_eq!((client.wind(), client.weather().cloud_cover), (GALE, 0.3));
    assert_refused(client, "authority", |cycle| cycle.set_wind(DVec2::ONE));
    client.change_weather(|it| it.cloud_cover = 0.6).unwrap();
    client.stop_following();
    client.set_total_seconds(Instant::seconds(server.instant())).unwrap();
    assert_eq!(clouds_ahead(client), clouds_ahead(server));
}

#[test]
fn a_wind_out_of_range_is_refused() {
    let mut cycle = running("2025-04-08 11:00");
    for bad in [f64::NAN, f64::INFINITY, -1000.5] {
        assert_refused(&mut cycle, "wind", |cycle| cycle.set_wind(DVec2::new(1.0, bad)));
    }
}
