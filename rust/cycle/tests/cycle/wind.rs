//! The wind: changed, saved and synced.

use glam::DVec2;

use crate::link::{Game, SLOW};
use crate::support::*;

const GALE: DVec2 = DVec2::new(-40.0, 17.3);

#[test]
fn a_load_brings_back_the_wind_and_where_it_has_blown_the_clouds() {
    let (mut saved, mut loaded) = (running("2025-04-08 11:00"), running("2031-01-01 03:00"));
    saved.set_wind(GALE).unwrap();
    loaded.load_state(&saved.save_state()).unwrap();
    assert_eq!(loaded.cloud_settings().wind.velocity(), GALE);
    assert_eq!(loaded.cloud_settings().wind, saved.cloud_settings().wind);
}

#[test]
fn a_client_gets_the_servers_wind_and_keeps_its_own_cover_if_that_is_not_shared() {
    let mut server = running("2025-04-08 11:00");
    server.change_sharing(|sharing| sharing.clouds = false).unwrap();
    let mut game = Game::of_three(server, SLOW, 1);
    game.server.request(|cycle| cycle.set_wind(GALE).unwrap());
    game.server.request(|cycle| cycle.change_clouds(|it| it.cloud_cover = 0.6).unwrap());
    game.assert_every_peer_heard_the_same();
    let (server, client) = (&mut game.server.cycle, &mut game.clients[0].cycle);
    assert_eq!(
        (client.cloud_settings().wind.velocity(), client.cloud_settings().cloud_cover),
        (GALE, 0.3)
    );
    assert_refused(client, "authority", |cycle| cycle.set_wind(DVec2::ONE));
    client.change_clouds(|it| it.cloud_cover = 0.6).unwrap();
    assert_eq!(client.cloud_settings(), server.cloud_settings());
}

#[test]
fn a_wind_out_of_range_is_refused() {
    let mut cycle = running("2025-04-08 11:00");
    for bad in [f64::NAN, f64::INFINITY, -1000.5] {
        assert_refused(&mut cycle, "wind", |cycle| cycle.set_wind(DVec2::new(1.0, bad)));
    }
}
