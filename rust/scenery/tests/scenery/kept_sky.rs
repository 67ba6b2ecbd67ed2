//! The steps, the light and the bakes of a sky that the author keeps.

use std::collections::BTreeSet;

use glam::DVec3;
use scenery::kept_sky::{self, BakeSchedule};
use sky::Change;

use crate::support::{assert_near, running_at, scenery};

#[test]
fn a_panoramas_energy_moves_in_steps_too_small_to_see() {
    let mut steps = BTreeSet::new();
    for minute in 0..600 {
        let lighting = scenery(&running_at(12.0 + f64::from(minute) / 60.0, 0.0)).lighting;
        let stepped = kept_sky::stepped_energy(&lighting, false);
        assert_near(f64::from(stepped) / kept_sky::energy(&lighting), 1.0, 0.011);
        let in_srgb = kept_sky::stepped_energy(&lighting, true);
        assert_near(in_srgb.powf(2.2).into(), stepped.into(), 1e-5);
        steps.insert(stepped.to_bits());
    }
    assert!((20..150).contains(&steps.len()), "{}", steps.len());
}

#[test]
fn a_physical_sky_follows_a_high_sun_and_then_fades_with_its_light_above_the_horizon() {
    let glow_at = |degrees: i32| {
        kept_sky::physical_glow(DVec3::X.rotate_z(f64::from(degrees).to_radians()), false)
    };
    let (direction, beam) = glow_at(60);
    assert_near(direction.y.asin().to_degrees(), 60.0, 1e-9);
    assert_eq!((beam.energy, beam.color), (1.0, DVec3::ONE));

    let brightness = |degrees| glow_at(degrees).0.y * glow_at(degrees).1.energy;
    for degrees in -30..0 {
        let (direction, beam) = glow_at(degrees);
        assert!(direction.y > 0.0 && direction.is_normalized() && beam.color == DVec3::ZERO);
        assert!(brightness(degrees) < brightness(degrees + 1), "{degrees}");
    }
    assert!(brightness(-18) < 0.01);
}

#[test]
fn reflections_are_baked_as_the_sky_brightens_and_not_as_it_dims() {
    let mut schedule = BakeSchedule::default();
    let changes = [0.5, 0.1, 0.14, 0.16, 0.9, 1.0, 1.0].map(|energy| schedule.note_energy(energy));
    let (unseen, visible) = (Change::Unseen, Change::Visible);
    assert_eq!(changes, [unseen, unseen, unseen, visible, Change::Jump, visible, unseen]);
}
