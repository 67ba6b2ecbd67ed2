use glam::{Affine3A, Quat, Vec3};
use scenery::baked_light::Fill;
use scenery::plan::*;

use crate::support::assert_near;

#[test]
fn baked_light_needs_more_fill_lights_than_probes_do() {
    let probes = CachedLightFacts { has_outdoor_probes: true, ..Default::default() };
    let baked = CachedLightFacts { dims_lightmaps: true, ..probes };
    let traced = CachedLightFacts { has_global_illumination: true, ..probes };
    let fills = [CachedLightFacts::default(), probes, baked, traced].map(CachedLightFacts::fill);
    assert_eq!(fills, [None, Some(Fill::Pair), Some(Fill::AllRound), Some(Fill::AllRound)]);
}

#[test]
fn lent_camera_attributes_leave_a_lightmap_as_bright_as_it_was_without_them() {
    let baked = CachedLightFacts { dims_lightmaps: true, ..Default::default() };
    let physical = CachedLightFacts { has_physical_units: true, ..Default::default() };
    let needs =
        [CachedLightFacts::default(), baked, physical].map(|it| it.needs_camera_attributes());
    assert_eq!(needs, [false, true, true]);
    let exposure = |facts: CachedLightFacts, has_attributes| {
        let ignores = facts.ignores_baked_exposure(has_attributes);
        LightmapDimmer::new(3.0).dim(0.5, ignores, Precision::Exact).exposure
    };
    assert_eq!(exposure(baked, false), Some(2.0));
    assert_eq!([exposure(baked, true), exposure(physical, false)], [Some(6.0); 2]);
}

#[test]
fn light_probes_are_dimmed_in_steps_and_restored_exactly() {
    let mut dimmer = LightmapDimmer::new(3.0);
    let shares = [0.99, 0.9, 0.89, 0.98, 1.0, 1.0, 0.5];
    let sent = shares.map(|share| dimmer.dim(share, true, Precision::Visible).light_probe_share);
    assert_eq!(sent, [None, Some(0.9), None, Some(0.98), Some(1.0), None, Some(0.5)]);
    assert_eq!(
        dimmer.restore(),
        LightmapPlan { exposure: Some(3.0), light_probe_share: Some(1.0) }
    );
    assert_eq!(dimmer.restore(), LightmapPlan { exposure: None, light_probe_share: None });
}

#[test]
fn a_probe_counts_only_while_its_turned_box_is_in_sight() {
    let sides = [Vec3::X, Vec3::Y, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Y, Vec3::NEG_Z];
    let camera = Frustum { position: Vec3::ZERO, planes: sides.map(|side| side.extend(10.0)) };
    let metres = |degrees: f32| {
        let turn = Quat::from_rotation_y(degrees.to_radians());
        let transform = Affine3A::from_rotation_translation(turn, Vec3::X * 15.0);
        probe_metres(transform, Vec3::new(2.0, 2.0, 20.0), &[camera])
    };
    assert_eq!(metres(0.0), None);
    assert_near(metres(90.0).unwrap(), 0.9 * 5.0 + 0.1 * 15.0, 1e-4);
}
