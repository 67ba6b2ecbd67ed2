//! Illuminance, and the lights and colours through a day.

use glam::DVec3;
use sky::Bodies;

use crate::support::*;

#[test]
fn a_clear_sky_gives_the_published_illuminance() {
    // The US Naval Observatory's Circular 171, and the AMS Glossary's "civil twilight". Twilight's
    // figures are ranges, 410 to 585 and 2 to 3.5, and the factor of 2 holds for both ends of each.
    let allowed = [
        (90.0, 0.8 * 124_000.0..=1.2 * 124_000.0),
        (-0.833, 585.0 / 2.0..=410.0 * 2.0),
        (-6.0, 3.5 / 2.0..=2.0 * 2.0),
    ];
    for (sun_degrees, range) in allowed {
        let lux = covered(0.0).illuminance_lux(&moonless(sun_degrees), CALM);
        println!("sun at {sun_degrees} degrees: {lux:.2} lux");
        assert_within(lux, range);
    }
}

#[test]
fn illuminance_only_falls_as_the_sun_sinks() {
    for mut sky in [covered(0.0), covered(1.0)] {
        let lux: Vec<f64> = (-180..=900)
            .map(|tenths| sky.illuminance_lux(&moonless(f64::from(tenths) / 10.0), CALM))
            .collect();
        let rise = lux.windows(2).position(|pair| pair[0] > pair[1] * 1.001);
        assert_eq!(rise, None);
    }
}

#[test]
fn a_full_moon_and_a_closed_deck_give_their_usual_light() {
    let lux = |cover, bodies| covered(cover).illuminance_lux(&bodies, CALM);
    assert_within(lux(0.0, bodies(-60.0, 90.0)), 0.2..=0.4);
    assert_within(lux(0.0, moonless(-60.0)), 0.0005..=0.002);
    assert_within(lux(1.0, moonless(60.0)) / lux(0.0, moonless(60.0)), 0.1..=0.3);
}

#[test]
fn no_colour_pops_and_the_lights_are_never_both_on() {
    // Two frames of a 48-minute day are 0.004 degrees, so each step here is the model's own.
    const STEP_DEGREES: f64 = 0.01;
    /// One step of an 8-bit screen, on the square root that stands in for sRGB.
    const LEVEL: f64 = 1.0 / 255.0;
    for (cover, moon_degrees) in [(0.0, None), (0.0, Some(50.0)), (0.8, None), (1.0, Some(50.0))] {
        let mut sky = covered(cover);
        let mut seen_at = |step: i32| {
            let sun_degrees = f64::from(step) * STEP_DEGREES;
            let moment = bodies(sun_degrees, moon_degrees.unwrap_or(-sun_degrees));
            let lighting = sky.lighting(&moment, CALM, false);
            assert!(lighting.sun.energy == 0.0 || lighting.moon.energy == 0.0, "{sun_degrees}");
            // A light is never seen without the ambient light beside it.
            colors(&lighting).map(|(name, color)| match name {
                "sun" | "moon" => (name, (color + lighting.palette.ambient).map(f64::sqrt)),
                "ambient_fill" => (name, (color + lighting.palette.zenith).map(f64::sqrt)),
                _ => (name, color.map(f64::sqrt)),
            })
        };
        let mut before = seen_at(-3500);
        for step in -3499..=9000 {
            let now = seen_at(step);
            for ((name, old), (_, new)) in before.into_iter().zip(now) {
                let levels = (new - old).abs().max_element() / LEVEL;
                assert!(levels < 2.0, "{name} pops by {levels} levels at step {step}, {cover}");
            }
            before = now;
        }
    }
}

#[test]
fn the_clouds_light_turns_from_the_sun_to_the_moon_while_it_is_dark() {
    let mut sky = covered(0.4);
    let mut texels =
        |step: i32| floats(&frame(&mut sky, &bodies(f64::from(step) / 100.0, 40.0), CALM));
    let [way, lights @ ..] = ["CLOUD_SUN", "CLOUD_LIGHT", "CIRRUS"].map(first_float_of);
    let turns: Vec<i32> =
        (-900..0).filter(|step| (texels(*step)[way] - texels(step + 1)[way]).abs() > 0.1).collect();
    assert_eq!(turns.len(), 1);
    for light in lights {
        assert!(texels(turns[0])[light..][..3].iter().all(|channel| *channel < 1e-3));
    }
}

#[test]
fn noon_is_blue_a_low_sun_is_red_and_twilight_is_blue_again() {
    let mut sky = covered(0.0);
    let mut at = |sun_degrees| sky.lighting(&moonless(sun_degrees), CALM, false);
    let blueness = |color: DVec3| color.z / color.x;
    assert!(blueness(at(60.0).palette.zenith) > 3.0);
    assert!(blueness(at(60.0).sun.color) > 0.7);
    assert_within(blueness(at(6.0).sun.color), 0.1..=0.5);
    assert!(blueness(at(0.5).sun.color) < 0.1);
    assert!(blueness(at(-6.0).palette.zenith) > 3.0);
}

#[test]
fn the_earths_shadow_lies_dark_and_blue_under_a_rosy_belt() {
    let mut sky = covered(0.0);
    let [shadow, belt] =
        [1.0, 10.0].map(|degrees| sky.color(&moonless(-2.5), toward(degrees, 90.0)));
    assert!(luminance(shadow) < 0.85 * luminance(belt), "{shadow} under {belt}");
    assert!(shadow.z / shadow.x > belt.z / belt.x, "{shadow} under {belt}");
    let [belt, above] =
        [6.0, 35.0].map(|degrees| sky.color(&moonless(-1.5), toward(degrees, 90.0)));
    assert!(belt.x > belt.z && belt.z > belt.y, "rose, and neither brown nor violet: {belt}");
    assert!(luminance(belt) > 1.5 * luminance(above), "{belt} under {above}");
}

#[test]
fn totality_has_a_sunset_all_round_under_a_sun_of_any_height() {
    let mut sky = covered(0.0);
    for sun_degrees in [10.0, 65.0] {
        let totality = Bodies { uncovered_sun: 0.0, ..moonless(sun_degrees) };
        for azimuth_degrees in [0.0, 90.0, 270.0] {
            let low = sky.color(&totality, toward(2.0, azimuth_degrees));
            assert!(low.x > 2.0 * low.z, "{low} under a sun at {sun_degrees}");
        }
    }
}

#[test]
fn the_fog_has_the_colour_of_the_sky_round_the_horizon() {
    let mut sky = covered(0.0);
    for moment in [60.0, 5.0, -1.0, -6.0, -30.0].map(moonless) {
        let around = (0..72).map(|step| sky.color(&moment, toward(0.1, 5.0 * f64::from(step))));
        let mean = around.sum::<DVec3>() / 72.0;
        let fog = sky.lighting(&moment, CALM, false).palette.horizon;
        assert!(fog.distance(mean) < 0.15 * mean.length(), "{fog} against {mean}");
    }
}

#[test]
fn night_brightness_raises_the_darkest_night_and_leaves_noon_alone() {
    let ambient = |night_brightness, sun_degrees| {
        let mut sky = covered(0.0);
        sky.view.night_brightness = night_brightness;
        luminance(sky.lighting(&moonless(sun_degrees), CALM, false).palette.ambient)
    };
    assert!(ambient(0.0, -50.0) > 0.005);
    assert!(ambient(1.0, -50.0) > 5.0 * ambient(0.0, -50.0));
    assert_within(ambient(1.0, 60.0) / ambient(0.0, 60.0), 0.99..=1.05);
}
