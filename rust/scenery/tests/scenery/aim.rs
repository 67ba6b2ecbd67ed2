//! Which way 3D and 2D lights point.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI};

use glam::DVec3;
use scenery::aim;

use crate::support::assert_near;

#[test]
fn a_light_shines_away_from_the_sun_and_does_not_roll_at_the_zenith() {
    let pole = DVec3::NEG_Z;
    let basis_at =
        |degrees: i32| aim::basis(DVec3::X.rotate_z(f64::from(degrees).to_radians()), pole);
    assert!(basis_at(90).z_axis.abs_diff_eq(DVec3::Y, 1e-12));
    for degrees in 0..360 {
        assert_near(basis_at(degrees).determinant(), 1.0, 1e-12);
        assert!(basis_at(degrees).y_axis.abs_diff_eq(pole, 1e-12), "{degrees}");
    }
}

#[test]
fn a_sun_at_the_pole_still_gives_a_rotation() {
    let basis = aim::basis(DVec3::Y, DVec3::Y);
    assert_eq!(basis.z_axis, DVec3::Y);
    assert_near(basis.determinant(), 1.0, 1e-12);
}

#[test]
fn light_crosses_a_canvas_away_from_the_sun_in_whole_steps() {
    assert_near(aim::canvas_radians(DVec3::X, 0.0).abs(), PI, 1e-12);
    assert_near(aim::canvas_radians(DVec3::Z, 0.0), -FRAC_PI_2, 1e-12);
    let north_west = DVec3::new(-0.6, 0.0, -0.8);
    assert_near(aim::canvas_radians(north_west, 0.0).to_degrees(), 53.13, 0.01);
    assert_near(aim::canvas_radians(north_west, 45.0), FRAC_PI_4, 1e-12);
}

#[test]
fn a_canvas_lights_height_gives_the_suns_altitude_back() {
    for degrees in [-20.0, 0.0, 10.0, 45.0, 80.0, 90.0_f64] {
        let height = aim::canvas_height(DVec3::X.rotate_z(degrees.to_radians()));
        let mixed = DVec3::X.lerp(DVec3::Y, height);
        assert_near(mixed.y.atan2(mixed.x).to_degrees(), degrees.max(0.0), 1e-9);
    }
}
