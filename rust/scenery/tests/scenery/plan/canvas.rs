use glam::{Mat2, Vec2};
use scenery::plan::*;

use super::at;

const LIT: CanvasFacts = CanvasFacts { is_linear: false, shows_tint: true, shows_light: true };

#[test]
fn the_tint_alone_shows_what_the_tint_and_the_light_add_up_to() {
    for hours in [0.0, 6.5, 12.0, 17.5] {
        let both = CanvasPlan::new(LIT, &at(hours));
        let alone = CanvasPlan::new(CanvasFacts { shows_light: false, ..LIT }, &at(hours));
        let sum = (both.tint.0 + both.light_color.0 * both.light_energy).truncate();
        assert!(sum.abs_diff_eq(alone.tint.0.truncate(), 1e-6), "{sum} at {hours}");
    }
}

#[test]
fn without_the_tint_nothing_is_lit() {
    let plan = CanvasPlan::new(CanvasFacts { shows_tint: false, ..LIT }, &at(0.0));
    assert_eq!((plan.light_energy, plan.light_color), (0.0, Srgba::WHITE));
    assert_eq!((plan.backdrop, plan.shade), (Srgba::WHITE, None));
    assert!(CanvasPlan::new(LIT, &at(0.0)).backdrop.0.x < 0.5);
}

#[test]
fn the_light_shines_away_from_the_sun_under_any_parent_and_when_flipped() {
    let plan = CanvasPlan::new(LIT, &at(9.0));
    let away = -Vec2::new(plan.direction.x as f32, plan.direction.z as f32).normalize();
    for parent in [Mat2::IDENTITY, Mat2::from_scale_angle(Vec2::new(-2.0, 3.0), 1.0)] {
        for scale_y in [1.0, -2.0] {
            let turn = Mat2::from_angle(plan.light_radians(0.0, parent, scale_y).unwrap());
            assert!((parent * turn * Vec2::Y * scale_y).normalize().abs_diff_eq(away, 1e-5));
        }
    }
    assert_eq!(plan.light_radians(0.0, Mat2::ZERO, 1.0), None);
}
