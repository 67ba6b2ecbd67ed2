use cycle::Cycle;
use glam::DVec2;
use proptest::prelude::*;
use scenery::{FlashGuard, Scenery, SkyView, Timing};

use crate::support::{CLOUDS_IN_SIGHT, TICK_SECONDS, luminance, running_at, seeded, tick};

fn light_on_ground(scenery: &Scenery) -> f64 {
    let lighting = &scenery.lighting;
    let beams = [(lighting.sun, scenery.sun_direction), (lighting.moon, scenery.moon_direction)];
    let direct = beams.map(|(beam, way)| luminance(beam.color) * beam.energy * way.y.max(0.0));
    luminance(lighting.palette.ambient) + direct[0] + direct[1]
}

/// The light on each of so many ticks, with or without the guard.
fn watch(
    cycle: &mut Cycle,
    view: &mut SkyView,
    ticks: usize,
    mut guard: Option<FlashGuard>,
) -> Vec<f64> {
    let mut shown: Vec<f64> = Vec::new();
    for index in 0..ticks {
        tick(cycle);
        let now = Timing::of(cycle, index as f64 * TICK_SECONDS);
        if guard.as_ref().is_some_and(|guard| guard.holds_picture(&now)) {
            shown.push(shown[index - 1]);
            continue;
        }
        let mut scenery = view.scenery(cycle, CLOUDS_IN_SIGHT);
        guard.iter_mut().for_each(|guard| guard.smooth(&mut scenery, now));
        shown.push(light_on_ground(&scenery));
    }
    shown
}

/// WCAG 2.3.1: a flash is a pair of opposing changes, each of a tenth of white or more.
fn most_flashes_in_a_second(lights: &[f64]) -> usize {
    let (mut low, mut high, mut is_rising) = (lights[0], lights[0], None);
    let mut turns = Vec::new();
    for (index, &light) in lights.iter().enumerate() {
        (low, high) = (low.min(light), high.max(light));
        let rises = light - low >= 0.1 && is_rising != Some(true);
        if rises || high - light >= 0.1 && is_rising != Some(false) {
            (low, high, is_rising) = (light, light, Some(rises));
            turns.push(index);
        }
    }
    let in_second_from =
        |first: &usize| turns.iter().filter(|it| (*first..first + 60).contains(it)).count();
    turns.iter().map(in_second_from).max().unwrap_or(0) / 2
}

#[test]
fn a_time_lapse_of_eight_hours_does_not_flash() {
    let flashes = [None, Some(FlashGuard::default())].map(|guard| {
        let mut cycle = running_at(8.0, 0.3);
        cycle.fast_forward_to(16, 0, 2.0).unwrap();
        most_flashes_in_a_second(&watch(&mut cycle, &mut SkyView::default(), 240, guard))
    });
    assert!(flashes[0] > 3, "without the guard: {flashes:?}");
    assert_eq!(flashes[1], 0);
}

#[test]
fn the_default_speed_a_single_jump_and_cuts_are_shown_as_they_are() {
    let (mut cycle, mut guard) = (running_at(12.0, 0.4), FlashGuard::default());
    let mut view = SkyView::default();
    for index in 0..3000 {
        tick(&mut cycle);
        if index % 100 == 0 {
            cycle.set_time_of_day(9.0 + f64::from(index) / 500.0).unwrap();
        }
        if index > 2980 {
            cycle.set_time_of_day(8.0 + f64::from(index % 8)).unwrap();
        }
        let mut shown = view.scenery(&cycle, CLOUDS_IN_SIGHT);
        guard.smooth(&mut shown, Timing::of(&cycle, f64::from(index) * TICK_SECONDS));
        assert_eq!(shown, view.scenery(&cycle, CLOUDS_IN_SIGHT));
        assert!(guard.is_at_rest());
    }
}

#[test]
fn the_light_is_true_again_soon_after_a_race() {
    let mut cycle = running_at(8.0, 0.3);
    cycle.fast_forward_to(13, 41, 1.0).unwrap();
    let mut view = SkyView::default();
    let shown = watch(&mut cycle, &mut view, 150, Some(FlashGuard::default()));
    assert_eq!(shown[149], light_on_ground(&view.scenery(&cycle, CLOUDS_IN_SIGHT)));
    assert!(
        shown[60] > shown[149] + 0.2,
        "it ends under a cloud, which the race had smoothed away"
    );
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn no_speed_wind_or_cover_gives_more_than_three_flashes_a_second(
        speed_exponent in 0.0..6.4,
        wind_exponent in -1.0..3.0,
        backwards: bool,
        cover in 0.1..0.8_f32,
        seed: i64,
    ) {
        let mut cycle = running_at(11.0, cover);
        cycle.change_clouds(|clouds| clouds.cloud_seed = seed).unwrap();
        let mut view = SkyView::default();
        view.change_settings(|settings| settings.cloud_dimming = 1.0).unwrap();
        cycle.set_wind(DVec2::X * 10_f64.powf(wind_exponent)).unwrap();
        // Squared, for more cases near the pace at which the guard steps in.
        let speed = 10_f64.powf(speed_exponent * speed_exponent / 6.4);
        cycle.change_flow(|flow| flow.speed = if backwards { -speed } else { speed }).unwrap();
        let ticks = if speed > 1e5 { 70 } else { 240 };
        let lights = watch(&mut cycle, &mut view, ticks, Some(FlashGuard::default()));
        let flashes = most_flashes_in_a_second(&lights);
        prop_assert!(flashes <= 3, "{flashes}");
    }
}
