//! The cumulus layer, read through the sun's visibility.

use glam::DVec2;
use sky::{Drift, REPEAT_KM, Sky};

use crate::support::*;

/// The share of a high sun's beam that gets through, along a line of the wind.
fn transect(sky: &Sky, start: Drift, step_km: f64) -> Vec<f64> {
    let drift = |step: i32| Drift {
        kilometres: start.kilometres + DVec2::new(0.96, 0.28) * step_km * f64::from(step),
        ..start
    };
    (0..4000).map(|step| sky.sun_visibility(&moonless(80.0), drift(step))).collect()
}

fn hidden_share(visibilities: &[f64]) -> f64 {
    1.0 - visibilities.iter().sum::<f64>() / visibilities.len() as f64
}

#[test]
fn the_share_of_sky_that_clouds_hide_follows_cloud_cover() {
    let mut worst_error = 0.0_f64;
    for tenths in 0..=10_u8 {
        let sky = covered(f32::from(tenths) / 10.0);
        // Evenly over the sky, whose area goes by the sine of the altitude, and over many days.
        let sample = |step: i32| {
            let step = f64::from(step);
            let altitude_degrees = (step * 0.618_034).fract().asin().to_degrees();
            let drift = Drift { hours: 0.37 * step, kilometres: DVec2::new(0.7, 0.2137) * step };
            sky.sun_visibility(&moonless(altitude_degrees), drift)
        };
        let hidden = hidden_share(&(0..8000).map(sample).collect::<Vec<_>>());
        let error = (hidden - f64::from(tenths) / 10.0).abs();
        assert!(error < if tenths % 10 == 0 { 0.002 } else { 0.05 }, "{hidden} at {tenths}/10");
        worst_error = worst_error.max(error);
    }
    println!("cloud cover: {worst_error:.3}");
}

#[test]
fn clouds_are_as_detailed_at_any_date_under_any_wind() {
    let sky = covered(0.5);
    let edges = |start: Drift| {
        let line = transect(&sky, start, 0.02);
        line.windows(2).filter(|pair| (pair[0] < 0.5) != (pair[1] < 0.5)).count() as f64
    };
    let at_first = edges(CALM);
    assert!(at_first > 30.0, "{at_first}");
    for hours in [-1.05e8, 4.8e5, 7.0e7] {
        for km_an_hour in [2.0, 1000.0] {
            let start = Drift { hours, kilometres: DVec2::splat(km_an_hour * hours) };
            assert_within(edges(start) / at_first, 0.6..=1.6);
            let centimetre = transect(&sky, start, 1e-5);
            assert!(centimetre.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.002));
        }
    }
}

#[test]
fn clouds_never_jump_as_offsets_wrap_and_maps_take_turns() {
    // A frame of the default clock is half a game second.
    const STEP_HOURS: f64 = 0.5 / 3600.0;
    let sky = covered(0.5);
    for first_hours in [-12.0, 7.0e7] {
        let at = |step: i32| {
            let hours = first_hours + STEP_HOURS * f64::from(step);
            let drift = Drift { hours, kilometres: DVec2::new(2.0, -2.0) * hours };
            sky.sun_visibility(&moonless(50.0), drift)
        };
        let day: Vec<f64> = (0..172_800).map(at).collect();
        assert_within(hidden_share(&day), 0.2..=0.9);
        let step = day.windows(2).map(|pair| (pair[0] - pair[1]).abs()).fold(0.0, f64::max);
        assert!(step < 0.05, "{step}");
    }
}

#[test]
fn every_layer_repeats_after_the_distance_that_the_wind_is_reduced_by() {
    let mut sky = covered(0.5);
    let [here, further] = [1.7, 1.7 + REPEAT_KM].map(|km| {
        floats(&frame(&mut sky, &moonless(50.0), Drift { kilometres: DVec2::splat(km), ..CALM }))
    });
    assert!(here.iter().zip(further).all(|(here, further)| (here - further).abs() < 1e-5));
}

#[test]
fn each_seed_has_clouds_of_its_own() {
    let lines = [0, 1, 2, -1, -2, 1 << 32, i64::MIN, i64::MAX].map(|seed| {
        let mut sky = covered(0.5);
        sky.weather.cloud_seed = seed;
        (seed, transect(&sky, CALM, 0.1))
    });
    for (index, (seed, line)) in lines.iter().enumerate() {
        for (other_seed, other) in &lines[..index] {
            let apart: f64 = line.iter().zip(other).map(|(one, other)| (one - other).abs()).sum();
            assert!(apart / line.len() as f64 > 0.25, "seeds {seed} and {other_seed}");
        }
    }
}

#[test]
fn the_light_dims_and_its_shadows_fade_while_a_drawn_cloud_hides_the_sun() {
    let (mut sky, noon) = (covered(0.4), moonless(60.0));
    let drift_with = |is_wanted: fn(f64) -> bool| {
        let mut drifts =
            (0..200).map(|km| Drift { kilometres: DVec2::new(0.96, 0.28) * f64::from(km), ..CALM });
        drifts.find(|drift| is_wanted(sky.sun_visibility(&noon, *drift))).unwrap()
    };
    let drifts = [drift_with(|it| it > 0.999), drift_with(|it| it < 0.001)];
    let [open, hidden] = drifts.map(|drift| sky.lighting(&noon, drift, true).sun);
    assert!(hidden.energy < 0.5 * open.energy && hidden.shadow_opacity < 0.6);
    assert_eq!(sky.lighting(&noon, drifts[1], false).sun.energy, open.energy);
}
