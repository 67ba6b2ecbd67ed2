//! Which way a directional light must point.
//!
//! Directions are unit vectors toward the sun or the moon.

use glam::{DMat3, DVec3};

/// The rotation of a 3D light, which shines along its own -Z.
///
/// With the celestial pole as up, the light never rolls: not at the zenith, and not at the poles.
#[inline]
pub fn basis(direction: DVec3, pole: DVec3) -> DMat3 {
    let side = pole.cross(direction).try_normalize();
    let side = side.unwrap_or_else(|| direction.any_orthonormal_vector());
    DMat3::from_cols(side, direction.cross(side), direction)
}

/// The angle in which light travels over a canvas, whose X and Y are the scene's X and Z.
///
/// If `step_degrees` is above 0, the angle is rounded to a multiple of it.
pub fn canvas_radians(direction: DVec3, step_degrees: f64) -> f64 {
    let (radians, step) = ((-direction.z).atan2(-direction.x), step_degrees.to_radians());
    if step_degrees > 0.0 { (radians / step).round() * step } else { radians }
}

/// The `height` of a 2D light. The renderer mixes a horizontal vector with a vertical one by this
/// share.
pub fn canvas_height(direction: DVec3) -> f64 {
    let (up, level) = (direction.y.max(0.0), direction.x.hypot(direction.z));
    up / (up + level).max(f64::EPSILON)
}

#[cfg(test)]
mod tests {
    use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI};

    use super::*;

    #[track_caller]
    fn assert_near(found: f64, expected: f64, tolerance: f64) {
        assert!((found - expected).abs() <= tolerance, "{found} is not {expected} +/- {tolerance}");
    }

    #[test]
    fn a_light_shines_away_from_the_sun_and_does_not_roll_at_the_zenith() {
        let pole = DVec3::NEG_Z;
        let basis_at =
            |degrees: i32| basis(DVec3::X.rotate_z(f64::from(degrees).to_radians()), pole);
        assert!(basis_at(90).z_axis.abs_diff_eq(DVec3::Y, 1e-12));
        for degrees in 0..360 {
            assert_near(basis_at(degrees).determinant(), 1.0, 1e-12);
            assert!(basis_at(degrees).y_axis.abs_diff_eq(pole, 1e-12), "{degrees}");
        }
    }

    #[test]
    fn a_sun_at_the_pole_still_gives_a_rotation() {
        let basis = basis(DVec3::Y, DVec3::Y);
        assert_eq!(basis.z_axis, DVec3::Y);
        assert_near(basis.determinant(), 1.0, 1e-12);
    }

    #[test]
    fn light_crosses_a_canvas_away_from_the_sun_in_whole_steps() {
        assert_near(canvas_radians(DVec3::X, 0.0).abs(), PI, 1e-12);
        assert_near(canvas_radians(DVec3::Z, 0.0), -FRAC_PI_2, 1e-12);
        let north_west = DVec3::new(-0.6, 0.0, -0.8);
        assert_near(canvas_radians(north_west, 0.0).to_degrees(), 53.13, 0.01);
        assert_near(canvas_radians(north_west, 45.0), FRAC_PI_4, 1e-12);
    }

    #[test]
    fn a_canvas_lights_height_gives_the_suns_altitude_back() {
        for degrees in [-20.0, 0.0, 10.0, 45.0, 80.0, 90.0_f64] {
            let height = canvas_height(DVec3::X.rotate_z(degrees.to_radians()));
            let mixed = DVec3::X.lerp(DVec3::Y, height);
            assert_near(mixed.y.atan2(mixed.x).to_degrees(), degrees.max(0.0), 1e-9);
        }
    }
}
