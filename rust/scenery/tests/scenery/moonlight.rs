//! The light of a moon that is full every night, and the light during eclipses.

use cycle::Cycle;
use scenery::{Needs, SkyView};
use sky::Lighting;

use crate::support::{advance, assert_near, jump, running_on, sun_visibility};

fn clear(latitude: f64, longitude: f64, datetime: &str) -> Cycle {
    let mut cycle = running_on(datetime);
    cycle.change_place(|place| (place.latitude, place.longitude) = (latitude, longitude)).unwrap();
    cycle.change_clouds(|clouds| clouds.cloud_cover = 0.0).unwrap();
    cycle
}

fn lighting(cycle: &Cycle) -> Lighting {
    SkyView::default().scenery(cycle, Needs::default()).lighting
}

fn lux(cycle: &Cycle) -> f64 {
    SkyView::default().illuminance_lux(cycle)
}

#[test]
fn a_moon_every_night_lights_even_the_night_of_a_new_one() {
    let mut cycle = clear(51.5, -0.1, "2025-01-30 00:00");
    assert_eq!(lighting(&cycle).moon.energy, 0.0);
    cycle.change_moon(|moon| moon.is_full_every_night = true).unwrap();
    for _night in 0..30 {
        assert!(lighting(&cycle).moon.energy > 0.1);
        assert!(lux(&cycle) > 0.1);
        advance(&mut cycle, 86_400.0);
    }
}

#[test]
fn totality_is_as_dark_as_twilight() {
    let mut cycle = clear(32.78, -96.8, "2024-04-08 17:20");
    let (full_lux, full) = (lux(&cycle), lighting(&cycle));
    assert_eq!(sun_visibility(&cycle), 1.0);
    jump(&mut cycle, "18:10");
    assert_near(lux(&cycle) / full_lux, sun_visibility(&cycle), 0.05);
    jump(&mut cycle, "18:42:40");
    let total = lighting(&cycle);
    assert_eq!((sun_visibility(&cycle), total.sun.energy), (0.0, 0.0));
    assert!((2.0..585.0).contains(&lux(&cycle)));
    assert!(total.palette.zenith.y < 0.25 * full.palette.zenith.y);
    assert!(total.palette.ambient.y > 0.02);
}

#[test]
fn an_eclipsed_moon_gives_hardly_any_light() {
    let mut cycle = clear(40.7, -74.0, "2025-03-14 03:30");
    let (full_lux, full) = (lux(&cycle), lighting(&cycle));
    jump(&mut cycle, "06:59");
    assert!(lux(&cycle) < 0.01 * full_lux);
    assert!(lighting(&cycle).moon.energy < 0.05 * full.moon.energy);
}
