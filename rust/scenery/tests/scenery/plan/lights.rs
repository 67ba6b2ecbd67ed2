use glam::{DMat3, DVec3};
use scenery::baked_light::Fill;
use scenery::plan::*;
use sky::Beam;

use super::at;
use crate::support::luminance;

const SUN: LightFacts = LightFacts {
    energy: 2.0,
    shadow_opacity: 0.5,
    color: Srgba::WHITE,
    is_visible: true,
    casts_shadows: true,
    lights_sky_too: true,
    must_stay_visible: false,
};
const HAZY: Beam = Beam { color: DVec3::ONE, energy: 0.25, shadow_opacity: 0.5 };

fn aim(degrees: f64, step_degrees: f64) -> Aim {
    let direction = DMat3::from_rotation_z(degrees.to_radians()) * DVec3::X;
    Aim { direction, pole: DVec3::Z, step_degrees }
}

#[test]
fn a_beam_multiplies_the_authors_values() {
    let plan = LightPlan::new(&SUN, HAZY, true);
    assert_eq!((plan.energy, plan.shadow_opacity, plan.color), (0.5, 0.25, Srgba::WHITE));
    assert!(plan.is_visible && plan.leaves_sky && !plan.is_withheld);
    assert!(!LightPlan::new(&SUN, HAZY, false).leaves_sky);
    assert!(!LightPlan::new(&LightFacts { is_visible: false, ..SUN }, HAZY, true).is_visible);
}

#[test]
fn a_dark_light_is_either_hidden_or_withheld() {
    for must_stay_visible in [false, true] {
        let facts = LightFacts { must_stay_visible, ..SUN };
        let plan = LightPlan::new(&facts, Beam { energy: 0.0, ..HAZY }, true);
        assert_eq!([plan.is_visible, plan.is_withheld], [must_stay_visible; 2]);
    }
}

#[test]
fn a_light_waits_for_its_step_and_only_a_small_free_turn_is_smoothed() {
    let shown = Some(aim(0.0, 2.0));
    assert_eq!(aim(1.0, 2.0).after(shown), (aim(0.0, 2.0), false));
    assert_eq!(aim(3.0, 2.0).after(shown), (aim(3.0, 2.0), false));
    assert_eq!([1.0, 20.0].map(|degrees| aim(degrees, 0.0).after(shown).1), [true, false]);
    assert!(!aim(0.0, 0.0).after(None).1);
}

#[test]
fn a_parents_turn_and_scale_are_undone() {
    let parent = DMat3::from_rotation_y(1.0) * DMat3::from_diagonal(DVec3::new(1.0, 2.0, 3.0));
    let aim = aim(30.0, 0.0);
    assert!((parent * aim.basis(Some(parent)).unwrap()).z_axis.abs_diff_eq(aim.direction, 1e-12));
    assert_eq!(aim.basis(Some(DMat3::ZERO)), None);
}

#[test]
fn a_lights_name_picks_its_role() {
    let names = ["SunLight", "Key", "Full MOON"];
    assert_eq!(names.map(|name| light_rank(name, false)), [Some(0), Some(1), None]);
    assert_eq!(names.map(|name| light_rank(name, true)), [None, None, Some(1)]);
}

#[test]
fn only_compatibility_with_shadows_changes_the_beam() {
    let (noon, unshadowed) = (at(12.0), LightFacts { casts_shadows: false, ..SUN });
    for (sun, is_compatibility) in [(SUN, false), (unshadowed, true), (SUN, true)] {
        let world = WorldFacts::new([Some(&sun), None], is_compatibility);
        let share = world.beams(&noon.lighting)[0].energy / noon.lighting.sun.energy;
        assert_eq!(share < 1.0, is_compatibility && sun.casts_shadows);
        assert_eq!(world.light_gain(&noon).x < 2.0, share < 1.0);
    }
}

#[test]
fn rooms_move_scattered_light_from_the_beam_to_the_ambient_light() {
    let (mut noon, mut world) = (at(12.0), WorldFacts::default());
    (noon.lighting.sun, world.has_rooms) = (HAZY, true);
    assert_eq!(world.beams(&noon.lighting)[0], Beam { energy: 0.125, shadow_opacity: 1.0, ..HAZY });
    let ambient = world.view_light(&noon, &EnvironmentFacts::default()).lighting.palette.ambient;
    let added = ambient - noon.lighting.palette.ambient;
    assert!(added.abs_diff_eq(DVec3::splat(0.125 * noon.sun_direction.y), 1e-9), "{added}");
}

#[test]
fn fill_lights_shine_only_at_night_and_more_under_a_dark_tonemapper() {
    let mut world = WorldFacts::default();
    world.fill = Some(Fill::Pair);
    let fill = |hours, tonemapper| {
        let environment = EnvironmentFacts { tonemapper, ..Default::default() };
        luminance(world.view_light(&at(hours), &environment).fill_light)
    };
    assert_eq!(fill(12.0, Tonemapper::Agx), 0.0);
    assert!(fill(0.0, Tonemapper::Other) > 0.0);
    assert!(fill(0.0, Tonemapper::Agx) > 1.9 * fill(0.0, Tonemapper::Other));
}
