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
    let view =
        FogView { eye_metres: Some(eye_metres), light_gain: glam::Vec3::ONE, ..Default::default() };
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

fn plan_in_weather(facts: &EnvironmentFacts, per_metre: f64, view: FogView) -> FogPlan {
    let mut lighting = noon_with_layer(per_metre);
    lighting.palette.weather_fog_per_metre = per_metre;
    lighting.palette.fog_per_metre = per_metre;
    EnvironmentPlan::new(facts, &lighting, view).fog
}

fn above_ground(metres_above_ground: f32) -> FogView {
    FogView { metres_above_ground, ..FogView::default() }
}

#[test]
fn from_high_up_only_the_weathers_fog_thins_and_the_sky_stays_hidden() {
    for (is_on, own_per_metre) in [(false, 0.0), (true, 0.02)] {
        let seen_from = |metres| plan_in_weather(&level(is_on), 0.03, above_ground(metres));
        let added = |metres| seen_from(metres).shown.extinction_per_metre - own_per_metre;
        assert!((added(0.0) - 0.03).abs() < 1e-6 && added(6.0) == added(0.0));
        for metres in [20.0, 250.0, 3000.0] {
            assert!((0.1..0.15).contains(&(added(metres) * metres)), "{metres}");
        }
        let top_sine = |metres| seen_from(metres).shown.on_sky.unwrap().top_sine;
        assert_eq!(top_sine(250.0), top_sine(0.0));
        let follows = |from, to| seen_from(to).follows_eye(&seen_from(from));
        assert_eq!(
            [follows(2.0, 3.0), follows(50.0, 51.0), follows(50.0, 50.0)],
            [false, true, false]
        );
    }
}

#[test]
fn the_haze_of_rain_is_kept_until_it_would_veil_the_ground() {
    let seen_from = |metres| plan_in_weather(&level(false), 0.001, above_ground(metres));
    assert_eq!(seen_from(90.0).shown.extinction_per_metre, 0.001);
    assert!(seen_from(1000.0).shown.extinction_per_metre < 0.0001);
}

#[test]
fn under_msaa_a_fog_by_depth_stands_in_for_the_haze_but_not_for_the_authors_fog() {
    for far_metres in [60.0, 150.0, 4000.0] {
        let view = FogView { msaa_far_metres: Some(far_metres), ..FogView::default() };
        for per_metre in [0.0, 0.0002, 0.002, 0.015, 0.03] {
            let plan = plan_in_weather(&level(false), per_metre + 1e-9, view);
            let EngineFog { is_by_depth, density, depth: [curve, begin, end], .. } =
                plan.sent.unwrap();
            assert!(
                is_by_depth && (plan.shown.extinction_per_metre - per_metre as f32).abs() < 1e-6
            );
            for metres in (0..=200).map(|step| far_metres * step as f32 / 200.0) {
                let drawn = density * sky::smoothstep(begin, end, metres).powf(curve);
                let error = drawn - (1.0 - (-metres * per_metre as f32).exp());
                assert!(error.abs() < 0.06, "{per_metre} at {metres} of {far_metres}: {error}");
            }
        }
        assert!(!plan_in_weather(&level(true), 0.01, view).sent.unwrap().is_by_depth);
    }
}

#[test]
fn volumetric_fog_is_as_authored_at_noon_dark_at_night_and_takes_a_share_of_the_weathers() {
    let emission = srgb(0.9, 0.8, 0.7);
    let authored =
        VolumetricFog { density: 0.005, emission, emission_energy: 0.5, length_metres: 64.0 };
    let mut facts = level(false);
    facts.fog.volumetric = Some(authored);
    let [noon, night] =
        [12.0, 0.0].map(|it| plan(&facts, &at(it).lighting, 0.0).volumetric.unwrap());
    assert_eq!(noon, authored);
    assert!(night.emission.to_linear().max_element() < 0.1 && night.density == 0.005);

    let foggy = plan_in_weather(&facts, 0.02, FogView::default());
    let added = foggy.volumetric.unwrap().density - authored.density;
    let optical_depth = (added + foggy.shown.extinction_per_metre) * 50.0;
    assert!(added > 0.004 && (optical_depth - 1.0).abs() < 1e-5, "{foggy:?}");
}
