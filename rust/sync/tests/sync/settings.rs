//! A client gets its server's wind, place and zone.

use cycle::{Instant, MachineZone, Place, RealTime, SunEvent};
use glam::DVec2;

use crate::Cycle;
use crate::link::*;
use crate::support::*;

const GALE: DVec2 = DVec2::new(-40.0, 17.3);

#[test]
fn a_client_gets_the_servers_wind_and_keeps_its_own_cover_if_that_is_not_shared() {
    let mut server = running("2025-04-08 11:00");
    server.set_shares_clouds(false);
    let mut game = Game::of_three(server, SLOW, 1);
    game.server.request(|cycle| cycle.set_wind(GALE).unwrap());
    game.server.request(|cycle| cycle.change_clouds(|it| it.cloud_cover = 0.6).unwrap());
    game.assert_every_peer_heard_the_same();
    let (server, client) = (&mut game.server.cycle, &mut game.clients[0].cycle);
    assert_eq!(
        (client.cloud_settings().wind.velocity, client.cloud_settings().cloud_cover),
        (GALE, 0.3)
    );
    assert_refused(client, "authority", |cycle| cycle.set_wind(DVec2::ONE));
    client.change_clouds(|it| it.cloud_cover = 0.6).unwrap();
    assert_eq!(client.cloud_settings(), server.cloud_settings());
}

#[test]
fn a_loaded_place_reaches_a_client() {
    let mut server = running("2025-04-08 08:00");
    let saved = server.save_state();
    server.change_place(|it| *it = berlin()).unwrap();
    let mut game = Game::of_three(server, SLOW, 1);
    game.server.request(|it| it.load_state(&saved).unwrap());
    game.assert_every_peer_heard_the_same();
    assert_eq!(game.clients[0].cycle.place(), &Place::default());
}

/// A machine at 10:00 UTC on 1 July 2026, in the zone with this name.
struct MachineIn(&'static str);

impl RealTime for MachineIn {
    fn system_now(&self) -> Instant {
        utc("2026-07-01 10:00")
    }

    fn steady_seconds(&self) -> f64 {
        0.0
    }

    fn machine_zone(&self) -> Option<MachineZone> {
        Some(MachineZone::Named(self.0.into()))
    }
}

#[test]
fn a_client_gets_the_servers_clock_and_sun() {
    let [mut server, mut client] = ["Asia/Tokyo", "America/Lima"].map(|zone| {
        let mut cycle = running("12:00");
        cycle.set_follows_system_clock(true, &MachineIn(zone)).unwrap();
        drain(&mut cycle);
        cycle
    });
    let shown = |cycle: &Cycle| {
        let noon = cycle.now().sun_times().hours.into_iter().find(|it| it.0 == SunEvent::Noon);
        (reading(cycle), noon.unwrap())
    };
    assert_ne!(shown(&client), shown(&server));
    client.apply_sync_snapshot(&server.sync_snapshot(0.0, 1.0), 0.0).unwrap();
    drain(&mut client);
    assert_eq!(shown(&client), shown(&server));
}
