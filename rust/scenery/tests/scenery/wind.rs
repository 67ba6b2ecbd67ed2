//! The clouds that a cycle's wind brings past the sun.

use cycle::Cycle;
use glam::DVec2;

use crate::support::{advance, assert_near, drain, running_on, sun_visibility};

const GALE: DVec2 = DVec2::new(-40.0, 17.3);

/// The sun's visibility over the next hours, which tells one set of clouds from another.
fn clouds_ahead(cycle: &mut Cycle) -> Vec<f64> {
    let (start, mut seen) = (cycle.instant(), Vec::new());
    for minutes in 0..100 {
        cycle.set_total_seconds(start.seconds() + 60.0 * f64::from(minutes)).unwrap();
        drain(cycle);
        seen.push(sun_visibility(cycle));
    }
    cycle.set_total_seconds(start.seconds()).unwrap();
    drain(cycle);
    seen
}

#[test]
fn a_new_node_starts_in_sunshine() {
    let mut cycle = running_on("08:00");
    for _minute in 0..15 {
        assert!(sun_visibility(&cycle) > 0.99);
        advance(&mut cycle, 60.0);
    }
}

#[test]
fn a_new_wind_moves_the_clouds_on_from_where_they_are() {
    for date in ["2025-04-08", "-9000-04-08", "9000-04-08"] {
        let mut cycle = running_on(&format!("{date} 09:00"));
        let mut edges = 0;
        for turn in 0..300 {
            advance(&mut cycle, 60.0);
            let before = sun_visibility(&cycle);
            cycle.set_wind(GALE.rotate(DVec2::from_angle(turn.into()))).unwrap();
            assert_near(sun_visibility(&cycle), before, 1e-3);
            edges += usize::from((0.05..0.95).contains(&before));
        }
        assert!(edges > 5, "only a cloud's edge shows a small jump");
    }
}

#[test]
fn a_stronger_wind_brings_more_clouds_past_the_sun() {
    let passings = |wind: DVec2| {
        let mut cycle = running_on("2025-04-08 11:00");
        cycle.set_wind(wind).unwrap();
        clouds_ahead(&mut cycle).windows(2).filter(|it| (it[0] < 0.5) != (it[1] < 0.5)).count()
    };
    assert!(passings(GALE) > 3 * passings(DVec2::ZERO).max(3));
}

#[test]
fn a_load_and_a_snapshot_bring_the_same_clouds() {
    let mut server = running_on("2025-04-08 11:00");
    let [mut loaded, mut client] = [(); 2].map(|()| running_on("2031-01-01 03:00"));
    server.set_wind(GALE).unwrap();
    loaded.load_state(&server.save_state()).unwrap();
    let [mut host, mut guest] = [(); 2].map(|()| sync::Peer::default());
    guest.apply_snapshot(&mut client, &host.snapshot(&mut server, 0.0, 1.0), 0.0).unwrap();
    drain(&mut client);
    guest.stop_following(&mut client);

    let clouds = clouds_ahead(&mut server);
    assert_eq!(clouds_ahead(&mut loaded), clouds);
    assert_eq!(clouds_ahead(&mut client), clouds);
    assert_ne!(clouds_ahead(&mut running_on("2025-04-08 11:00")), clouds);
}
