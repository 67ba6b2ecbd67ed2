//! The wind: changed and saved.

use glam::DVec2;

use crate::support::*;

const GALE: DVec2 = DVec2::new(-40.0, 17.3);

#[test]
fn a_load_brings_back_the_wind_and_where_it_has_blown_the_clouds() {
    let (mut saved, mut loaded) = (running("2025-04-08 11:00"), running("2031-01-01 03:00"));
    saved.set_wind(GALE).unwrap();
    loaded.load_state(&saved.save_state()).unwrap();
    assert_eq!(loaded.cloud_settings().wind.velocity, GALE);
    assert_eq!(loaded.cloud_settings().wind, saved.cloud_settings().wind);
}

#[test]
fn a_wind_out_of_range_is_refused() {
    let mut cycle = running("2025-04-08 11:00");
    for bad in [f64::NAN, f64::INFINITY, -1000.5] {
        assert_refused(&mut cycle, "wind", |cycle| cycle.set_wind(DVec2::new(1.0, bad)));
    }
}
