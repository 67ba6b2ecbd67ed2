//! The cheap scenery between two worked-out moments is as good as the real one.

use cycle::Cycle;
use glam::{DVec3, Vec4};
use scenery::{Needs, Scenery, SceneryInterpolator, SkyView};
use sky::{Frame, Style};

use crate::support::{CLOUDS_IN_SIGHT, advance, interpolated};

const NEEDS: Needs = Needs { frame: true, ..CLOUDS_IN_SIGHT };
const STARTS: [&str; 3] = ["2025-04-08 12:00", "2025-04-08 18:05", "9000-01-01 06:50"];
const STEPS_SECONDS: [f64; 7] = [1.0 / 60.0, 0.5, -0.5, 1.6, 3.9, 12.0, 40.0];
const COLORS: &str =
    "SUN_DISC MOON_DISC GROUND CLOUD_LIGHT CLOUD_SHADE CIRRUS SUNLIGHT MOONLIGHT AMBIENT";

#[path = "../../../sky/build/frame_layout.rs"]
mod frame_layout;

fn index_of(texel: &str) -> usize {
    frame_layout::definitions().find(|(name, _)| *name == texel).expect(texel).1
}

/// Steps as a driver does, and hands what it would show and the exact scenery to `compare`.
/// Returns the share of steps that were interpolated.
fn follow(
    start: &str,
    cloud_cover: f32,
    step_seconds: f64,
    mut compare: impl FnMut(&Scenery, &Scenery),
) -> f64 {
    const STEPS: u32 = 3000;
    let mut cycle = Cycle::default();
    cycle.set_datetime_text(start).unwrap();
    cycle.change_clouds(|clouds| clouds.cloud_cover = cloud_cover).unwrap();
    let [mut view, mut exact_view] = [(); 2].map(|()| SkyView::default());
    let (mut interpolator, mut cheap_steps) = (SceneryInterpolator::default(), 0);
    let mut shown = interpolator.update(&cycle, &mut view, NEEDS);
    for _ in 0..STEPS {
        advance(&mut cycle, step_seconds);
        let cheap = interpolated(&mut interpolator, view.key(&cycle), shown);
        cheap_steps += u32::from(cheap.is_some());
        shown = cheap.unwrap_or_else(|| interpolator.update(&cycle, &mut view, NEEDS));
        compare(&shown, &exact_view.scenery(&cycle, NEEDS));
    }
    f64::from(cheap_steps) / f64::from(STEPS)
}

/// The largest `error` at any start and speed.
fn worst(cloud_cover: f32, error: impl Fn(&Scenery, &Scenery) -> f64) -> f64 {
    let mut worst = 0.0_f64;
    for start in STARTS {
        for step_seconds in STEPS_SECONDS {
            follow(start, cloud_cover, step_seconds, |shown, exact| {
                let error = error(shown, exact);
                assert!(error.is_finite(), "{start}, {step_seconds}");
                worst = worst.max(error);
            });
        }
    }
    worst
}

fn texels(scenery: &Scenery) -> Vec<Vec4> {
    let mut bytes = vec![0; 16 * Frame::SIZE[0]];
    scenery.frame.unwrap().write_texels(&mut bytes);
    let floats: Vec<_> = bytes.as_chunks().0.iter().copied().map(f32::from_ne_bytes).collect();
    floats.chunks(4).map(Vec4::from_slice).collect()
}

#[test]
fn the_sun_and_the_moon_stray_under_a_thousandth_of_a_degree_at_any_speed() {
    let degrees = worst(0.5, |shown, exact| {
        let sun = shown.sun_direction.distance(exact.sun_direction);
        sun.max(shown.moon_direction.distance(exact.moon_direction)).to_degrees()
    });
    assert!(degrees < 0.001, "{degrees}");
}

#[test]
fn the_suns_energy_is_right_under_a_clear_sky_and_as_clouds_cross_it() {
    let error = |shown: &Scenery, exact: &Scenery| {
        (shown.lighting.sun.energy - exact.lighting.sun.energy).abs()
    };
    let [clear, cloudy] = [0.0, 0.5].map(|cloud_cover| worst(cloud_cover, error));
    assert!(clear < 0.01, "{clear}");
    // The edge of a cloud bends the curve within one interval.
    assert!(cloudy < 0.025, "{cloudy}");

    let (mut dimmest, mut brightest) = (f64::MAX, 0.0_f64);
    follow(STARTS[0], 0.5, 3.9, |shown, _| {
        let energy = shown.lighting.sun.energy;
        (dimmest, brightest) = (dimmest.min(energy), brightest.max(energy));
    });
    assert!(dimmest < 0.5 * brightest, "no cloud crossed the sun");
}

#[test]
fn the_frames_stars_and_clouds_move_as_the_exact_ones_do() {
    let [to_galaxy, cloud_drift] = ["TO_GALAXY", "CLOUD_DRIFT"].map(index_of);
    let error = worst(0.5, |shown, exact| {
        let (shown, exact) = (texels(shown), texels(exact));
        // A turn has two quaternions, and offsets wrap round.
        let turn = shown[to_galaxy] * shown[to_galaxy].dot(exact[to_galaxy]).signum();
        let drift = shown[cloud_drift] - exact[cloud_drift];
        turn.distance(exact[to_galaxy]).max(drift.distance(drift.round())).into()
    });
    assert!(error < 1e-6, "{error}");
}

#[test]
fn the_frames_discs_stray_under_a_thousandth_of_a_degree_except_as_they_set() {
    let discs = ["SUN", "MOON"].map(index_of);
    let worst_degrees_above = |lowest_sine: f32| {
        worst(0.5, |shown, exact| {
            let (shown, exact) = (texels(shown), texels(exact));
            let high_enough = discs.into_iter().filter(|disc| exact[*disc].y > lowest_sine);
            let radians = high_enough.map(|disc| shown[disc].distance(exact[disc]));
            radians.fold(0.0, f32::max).to_degrees().into()
        })
    };
    // A disc that is drawn larger than life sinks faster from the horizon on. That is a third of
    // a pixel at 1080p.
    let [high, setting] = [0.01, -1.0].map(worst_degrees_above);
    assert!(high < 0.001 && setting < 0.025, "{high}, {setting}");
}

#[test]
fn the_frames_colours_are_within_a_twentieth_even_at_sunset() {
    let colors: Vec<_> = COLORS.split(' ').map(index_of).collect();
    let error = worst(0.5, |shown, exact| {
        let (shown, exact) = (texels(shown), texels(exact));
        let error_of = |index: usize| {
            let (shown, exact) = (shown[index].truncate(), exact[index].truncate());
            shown.distance(exact) / exact.length().max(1.0)
        };
        colors.iter().copied().map(error_of).fold(0.0, f32::max).into()
    });
    assert!(error < 0.05, "{error}");
}

#[test]
fn at_the_default_speed_most_ticks_are_interpolated() {
    assert!(follow("2025-04-08 08:00", 0.3, 0.5, |_, _| {}) > 0.93);
}

#[test]
fn so_are_they_in_a_day_of_15_minutes_while_the_light_is_steady() {
    let share = follow("2025-04-08 10:00", 0.0, 1.6, |_, _| {});
    assert!(share > 0.9, "{share}");
}

#[test]
fn clouds_that_cross_the_sun_leave_the_intervals_long() {
    let share = follow("2025-04-08 11:00", 0.5, 0.5, |_, _| {});
    assert!(share > 0.98, "{share}");
}

#[test]
fn a_new_setting_shows_after_a_reset() {
    let (mut cycle, mut view) = (Cycle::default(), SkyView::default());
    let mut interpolator = SceneryInterpolator::default();
    interpolator.update(&cycle, &mut view, NEEDS);
    cycle.change_place(|place| place.latitude = -50.0).unwrap();
    interpolator.reset();
    assert!(!interpolator.move_to(view.key(&cycle)));
    assert_eq!(interpolator.update(&cycle, &mut view, NEEDS), view.scenery(&cycle, NEEDS));
}

#[test]
fn new_tables_show_though_a_query_took_them_in_first() {
    let (cycle, mut view) = (Cycle::default(), SkyView::default());
    let mut interpolator = SceneryInterpolator::default();
    let earth = interpolator.update(&cycle, &mut view, NEEDS);
    let mut style = Style::default();
    style.air.density = 4.0;
    view.alter_style(style).unwrap();
    interpolator.update(&cycle, &mut view, Needs::default());
    view.color(&cycle, DVec3::Y).unwrap();
    let shown = interpolator.update(&cycle, &mut view, Needs::default());
    assert_eq!(shown, view.scenery(&cycle, Needs::default()));
    assert!(shown.lighting.sun.color.z < 0.8 * earth.lighting.sun.color.z);
    let later = interpolated(&mut interpolator, view.key(&cycle), shown);
    assert_eq!(later, Some(shown), "and then it rests");
}

#[test]
fn a_flash_of_lightning_comes_and_goes_without_a_reset() {
    let (cycle, mut view) = (Cycle::default(), SkyView::default());
    let mut interpolator = SceneryInterpolator::default();
    let dark = interpolator.update(&cycle, &mut view, NEEDS);
    view.set_flash(glam::Vec3::X).unwrap();
    let lit = interpolator.update(&cycle, &mut view, NEEDS);
    assert!(lit.lighting.palette.ambient.z > dark.lighting.palette.ambient.z + 0.4);
    assert_eq!((lit, texels(&lit)[index_of("FLASH")]), (view.scenery(&cycle, NEEDS), Vec4::X));
    view.set_flash(glam::Vec3::ZERO).unwrap();
    assert_eq!(interpolator.update(&cycle, &mut view, NEEDS), dark);
}
