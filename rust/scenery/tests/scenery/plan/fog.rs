use scenery::plan::*;
use sky::{Lighting, Mist};

use super::{at, srgb};

fn level(is_on: bool) -> EnvironmentFacts {
    let (color, density) = (srgb(0.2, 0.8, 0.2), 0.02);
    let authored =
        EngineFog { is_on, color, density, energy: 1.0, share_of_sky: 1.0, ..Default::default() };
    let fog = FogFacts { authored, stores_haze: false, can_set_depth: true, volumetric: None };
    EnvironmentFacts { fog, ..Default::default() }
}

fn plan(facts: &EnvironmentFacts, lighting: &Lighting, eye_metres: f32) -> FogPlan {
    let view = FogView { eye_metres: Some(eye_metres), light_gain: glam::Vec3::ONE, ..Default::default() };
    EnvironmentPlan::new(facts, lighting, view).fog
}

fn noon_with_layer(per_metre: f64) -> Lighting {
    let mut lighting = at(12.0).lighting;
    lighting.palette.layered_fog_per_metre = per_metre;
    lighting
}

#[test]
fn the_haze_is_stored_only_on_an_environment_that_the_cycle_made() {
    let (mut facts, noon) = (level(false), at(12.0).lighting);
    let haze = (true, noon.palette.fog_per_metre as f32);
    for (stores_haze, stored) in [(false, (false, 0.02)), (true, haze)] {
        facts.fog.stores_haze = stores_haze;
        let plan = plan(&facts, &noon, 0.0);
        assert_eq!((plan.stored.is_on, plan.stored.density), stored);
        assert_eq!(plan.sent.map(|it| (it.is_on, it.density)), Some(haze));
        assert_eq!(plan.shown.extinction_per_metre, haze.1);
        assert!(!facts.replaces_fog());
    }
}

#[test]
fn the_authors_fog_keeps_its_density_and_its_hue() {
    let facts = level(true);
    let [noon, night] = [12.0, 0.0].map(|hours| plan(&facts, &at(hours).lighting, 0.0));
    assert!(facts.replaces_fog() && noon.sent.is_none() && night.sent.is_none());
    assert!(noon.stored.color.0.abs_diff_eq(facts.fog.authored.color.0, 1e-6));
    let color = night.stored.color.0;
    assert!(color.y < 0.3 && color.y > 2.0 * color.x, "{color}");
    assert_eq!(night.stored.density, 0.02);
}

#[test]
fn a_layer_thickens_the_authors_fog_in_the_renderer_alone() {
    let plan = plan(&level(true), &noon_with_layer(0.03), 0.0);
    assert_eq!((plan.stored.density, plan.sent.unwrap().density), (0.02, 0.02 + 0.03));
}

#[test]
fn a_layer_brings_fog_by_depth_nearer_if_the_renderer_allows() {
    let mut facts = level(true);
    let authored = &mut facts.fog.authored;
    (authored.is_by_depth, authored.density, authored.depth) = (true, 1.0, [1.0, 10.0, 100.0]);
    let sent = plan(&facts, &noon_with_layer(0.03), 0.0).sent.unwrap();
    assert!(sent.is_by_depth && sent.depth[1] < 10.0 && sent.depth[2] < 50.0, "{sent:?}");
    facts.fog.can_set_depth = false;
    let sent = plan(&facts, &noon_with_layer(0.03), 0.0).sent.unwrap();
    assert_eq!((sent.is_by_depth, sent.density), (false, 0.01 + 0.03));
}

#[test]
fn a_panorama_is_veiled_at_night_by_a_fog_that_stays_on_and_hides_no_land() {
    let (sky, material) = (SkySource::Authors, SkyMaterial::Panorama(1.0));
    let facts = EnvironmentFacts { sky, material, ..level(false) };
    let [noon, night] = [12.0, 0.0].map(|it| plan(&facts, &at(it).lighting, 0.0).sent.unwrap());
    assert_eq!((noon.is_on, noon.share_of_sky, night.density), (true, 0.0, 0.0));
    assert!(night.share_of_sky > 0.3);
}

#[test]
fn there_is_no_haze_indoors() {
    let lighting = Lighting { indoor_blend: 1.0, ..at(12.0).lighting };
    assert_eq!(plan(&level(false), &lighting, 0.0).shown.extinction_per_metre, 0.0);
}

#[test]
fn only_a_camera_at_the_top_of_a_mist_needs_a_plan_in_each_frame() {
    let mut lighting = at(12.0).lighting;
    lighting.palette.mist = Mist { top_metres: 10.0, density_per_metre: 0.01 };
    let seen_from = |metres| plan(&level(false), &lighting, metres);
    let follows = |metres: f32| seen_from(metres).follows_eye(&seen_from(metres + 1.0));
    assert_eq!([50.0, 7.0, -20.0].map(follows), [false, true, false]);
    assert!(seen_from(50.0).shown.height_density > 0.0);
    assert_eq!(seen_from(-20.0).shown.height_density, 0.0);
}
