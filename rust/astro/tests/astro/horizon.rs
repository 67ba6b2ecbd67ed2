//! The observer's frame, and refraction.

use astro::{Direction, Observer};
use glam::DVec3;

use crate::support::*;

#[test]
fn azimuth_runs_clockwise_from_minus_z() {
    let compass = [DVec3::NEG_Z, DVec3::X, DVec3::Z, DVec3::NEG_X];
    assert_eq!(
        compass.map(|vector| Direction(vector).azimuth_degrees()),
        [0.0, 90.0, 180.0, 270.0]
    );
    assert_eq!(Direction(DVec3::new(-1e-300, 0.0, -1.0)).azimuth_degrees(), 0.0);
}

#[test]
fn the_pole_stands_in_the_north_at_the_height_of_the_latitude() {
    for latitude in [-60.0, 0.0, 35.0, 90.0] {
        let pole = Observer::new(latitude, 77.0).pole();
        assert_near(degrees_apart(pole, toward(latitude, 0.0)), 0.0, 1e-9);
    }
}

#[test]
fn refraction_agrees_with_bennetts_formula() {
    for altitude in [-0.57, 0.0, 1.0, 5.0, 10.0, 45.0, 80.0] {
        let seen = toward(altitude, 123.0).refracted();
        let seen_degrees = seen.altitude_degrees();
        let arc_minutes = 1.0 / (seen_degrees + 7.31 / (seen_degrees + 4.4)).to_radians().tan();
        assert_near((seen_degrees - altitude) * 60.0, arc_minutes, 0.1);
        assert_near(seen.azimuth_degrees(), 123.0, 1e-9);
    }
}

#[test]
fn refraction_only_lifts_and_keeps_the_order_from_nadir_to_zenith() {
    let mut previous = f64::NEG_INFINITY;
    for altitude in (-1799..1800).map(|step| f64::from(step) / 20.0) {
        let seen = toward(altitude, 10.0).refracted().altitude_degrees();
        assert!(seen > previous, "at {altitude}");
        assert!((-1e-9..0.65).contains(&(seen - altitude)), "at {altitude}");
        previous = seen;
    }
    for vertical in [DVec3::Y, DVec3::NEG_Y] {
        assert_eq!(Direction(vertical).refracted(), Direction(vertical));
    }
}
