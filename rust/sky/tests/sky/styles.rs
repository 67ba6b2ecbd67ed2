//! Styles at and within their limits, and blends between them.

use glam::{Vec2, Vec3};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sky::{Air, Dome, Ramp, Sky, Style};

use crate::support::*;

/// Faults gather at the ends of a range, so those come often.
fn within(least: f32, most: f32) -> impl Strategy<Value = f32> {
    prop_oneof![Just(least), Just(most), least..most]
}

fn color(least: f32) -> impl Strategy<Value = Vec3> {
    [(); 3].map(|()| within(least, 1.0)).prop_map(Vec3::from_array)
}

/// Any style whose tints and night colour have channels of at least `least`.
fn styles(least: f32) -> impl Strategy<Value = Style> {
    let shares = [(); 24].map(|()| within(0.0, 1.0));
    (shares, [(); 5].map(|()| color(0.0)), [(); 4].map(|()| color(least))).prop_map(
        |(share, free, tint)| {
            let ramp = |index: usize| Ramp::new(|_| tint[index] * (1.0 + 99.0 * share[14 + index]));
            Style {
                air: Air {
                    density: 10.0 * share[0],
                    color: free[0],
                    haze: share[1],
                    haze_color: free[1],
                    ozone: 10.0 * share[2],
                },
                ground_color: free[2],
                fog_distance: 1e7 * share[3].powi(16),
                saturation: 2.0 * share[4],
                night_color: tint[3],
                indoor_color: free[2],
                sky_ramp: ramp(0),
                sun_ramp: ramp(1),
                ambient_ramp: ramp(2),
                sun_size: 40.0 * share[5],
                moon_size: 60.0 * share[6],
                moon_color: free[3],
                moon_energy: 10.0 * share[7],
                star_brightness: 10.0 * share[8],
                star_twinkle: share[9],
                milky_way_brightness: 10.0 * share[10],
                cloud_color: free[4],
                cloud_size: 0.25 + 3.75 * share[11],
                cloud_softness: share[12],
                cirrus_amount: share[13],
                below_horizon: Vec2::new(share[17], 1.0 - share[17]) * share[18],
                fog_color: tint[0],
                mist_density_per_metre: share[19],
                mist_top_metres: 2e5 * share[20] - 1e5,
                dawn_color: tint[1],
                dusk_color: tint[2],
                sun_glare: 4.0 * share[21],
                light_shafts: 3.0 * share[22],
                aurora_brightness: 4.0 * share[23],
                aurora_color: free[0],
                ..Style::default()
            }
        },
    )
}

fn wearing(style: Style, cloud_cover: f32) -> Sky {
    assert!(style.limits().all(|(_, value, range)| range.contains(&value)));
    let mut sky = covered(cloud_cover);
    sky.alter_style(style);
    sky
}

const SUN_DEGREES: [f64; 9] = [90.0, 20.0, 2.0, 0.0, -3.0, -8.0, -14.0, -18.5, -90.0];

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 60,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_style_gives_nan_or_negative_light(
        style in styles(0.0), cover in within(0.0, 1.0), uncovered_sun in within(0.0, 1.0),
    ) {
        let mut sky = wearing(style, cover);
        for sun_degrees in SUN_DEGREES {
            let mut moment = bodies(sun_degrees, -sun_degrees);
            moment.uncovered_sun = uncovered_sun.into();
            let lighting = sky.lighting(&moment, CALM, true);
            for (name, color) in colors(&lighting) {
                prop_assert!(color.is_finite() && color.min_element() >= 0.0, "{name} {color}");
            }
            prop_assert!((0.0..=1.0).contains(&lighting.sun.shadow_opacity));
            prop_assert!(sky.illuminance_lux(&moment, CALM).is_normal());
            prop_assert!(floats(&frame(&mut sky, &moment, CALM)).iter().all(|it| it.is_finite()));
            let mut bytes = vec![0; 8 * Dome::SIZE[0] * Dome::SIZE[1]];
            sky.dome().unwrap().0.write_texels(&mut bytes);
            let mut halves = bytes.as_chunks().0.iter().copied().map(half::f16::from_ne_bytes);
            prop_assert!(halves.all(|it| it.is_finite() && it.to_f32() >= 0.0));
        }
    }

    #[test]
    fn only_a_black_tint_or_night_colour_gives_a_black_sky(
        style in styles(0.5), cover in within(0.0, 1.0),
    ) {
        let mut sky = wearing(style, cover);
        for sun_degrees in SUN_DEGREES {
            let palette = sky.lighting(&moonless(sun_degrees), CALM, true).palette;
            for color in [palette.zenith, palette.horizon, palette.ambient] {
                prop_assert!(luminance(color) > 0.001, "{color} at {sun_degrees}");
            }
        }
    }
}

#[test]
fn a_closed_deck_of_black_clouds_is_not_a_black_night() {
    let mut sky = wearing(Style { cloud_color: Vec3::ZERO, ..Style::default() }, 1.0);
    let zenith = sky.lighting(&moonless(-30.0), CALM, true).palette.zenith;
    assert!(luminance(zenith) > 0.002, "{zenith}");
}

fn tinted(factor: f32) -> Style {
    Style { ambient_ramp: Ramp::new(|_| Vec3::splat(factor)), ..Style::default() }
}

fn ambient_factor(sky: &mut Sky) -> f64 {
    let ambient = |sky: &mut Sky| sky.lighting(&moonless(40.0), CALM, false).palette.ambient.y;
    ambient(sky) / ambient(&mut covered(0.0))
}

#[test]
fn a_blend_moves_evenly_and_ends_on_time() {
    let mut sky = covered(0.0);
    sky.blend_to_style(tinted(3.0), 2.0);
    for expected in [1.0, 1.5, 2.0, 2.5] {
        assert!(sky.is_blending());
        assert_within(ambient_factor(&mut sky), expected - 1e-4..=expected + 1e-4);
        sky.step_blend(0.5);
    }
    assert!(!sky.is_blending());
    assert_within(ambient_factor(&mut sky), 2.9999..=3.0001);
}

#[test]
fn a_blend_that_is_cut_short_again_and_again_never_pops() {
    // Among more styles than are kept at once, the faintest has to go.
    for (styles, allowed) in [(2, 1e-4), (7, 1e-4), (30, 0.1)] {
        let mut sky = covered(0.0);
        for turn in 0..30_u8 {
            let before = ambient_factor(&mut sky);
            let style = turn % styles;
            sky.blend_to_style(tinted(f32::from(2 - style % 2) + f32::from(style) / 100.0), 10.0);
            assert_within(ambient_factor(&mut sky), before - allowed..=before + allowed);
            sky.step_blend(1.0);
        }
    }
}

fn thick_air() -> Style {
    Style { air: Air { density: 4.0, ..Style::default().air }, ..Style::default() }
}

#[test]
fn new_air_arrives_from_the_worker_as_if_it_had_been_there_all_along() {
    let (mut sky, dusk) = (covered(0.0), moonless(3.0));
    let earth = sky.lighting(&dusk, CALM, false);
    sky.alter_style(thick_air());
    assert_eq!(sky.lighting(&dusk, CALM, false), earth, "the frame doesn't wait");
    let expected = wearing(thick_air(), 0.0).lighting(&dusk, CALM, false);
    assert_ne!(expected, earth);
    let has_arrived = (0..6000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        sky.lighting(&dusk, CALM, false) == expected
    });
    assert!(has_arrived);
}

#[test]
fn a_query_waits_for_new_air() {
    let (mut sky, dusk) = (covered(0.0), moonless(3.0));
    sky.lighting(&dusk, CALM, false);
    sky.alter_style(thick_air());
    let expected = wearing(thick_air(), 0.0).color(&dusk, toward(20.0, 0.0));
    assert_eq!(sky.color(&dusk, toward(20.0, 0.0)), expected);
}
