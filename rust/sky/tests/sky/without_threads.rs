//! Without threads, the tables are made a piece in each frame.

use sky::{Air, Sky, Style};

use crate::support::*;

fn with_density(density: f32) -> Style {
    Style { air: Air { density, ..Style::default().air }, ..Style::default() }
}

/// It has no tables in common with the other tests' skies, which would fill them.
fn showing_thin_air() -> Sky {
    let mut sky = Sky::without_threads();
    sky.alter_style(with_density(0.5));
    sky.lighting(&moonless(3.0), CALM, false);
    sky
}

fn threaded(density: f32) -> Sky {
    let mut sky = Sky::default();
    sky.alter_style(with_density(density));
    sky
}

/// Plays frames until the tables are whole, and counts them.
fn frames_to_finish(sky: &mut Sky, sun_degrees: impl Fn(u64) -> f64) -> usize {
    let play = |frame_number: &u64| {
        sky.lighting(&moonless(sun_degrees(*frame_number)), CALM, false);
        let needs_frames = sky.needs_frames();
        (0..3).for_each(|_| sky.work_on_tables(*frame_number));
        needs_frames
    };
    (100..1000).take_while(play).count()
}

#[test]
fn the_old_sky_shows_for_three_frames_however_often_it_is_asked() {
    let (mut sky, dusk) = (showing_thin_air(), moonless(3.0));
    let before = sky.lighting(&dusk, CALM, false);
    sky.alter_style(with_density(4.0));
    for frame_number in 0..3 {
        for _ in 0..10 {
            assert_eq!((sky.lighting(&dusk, CALM, false), sky.revision()), (before, None));
        }
        assert!(sky.needs_frames());
        (0..10).for_each(|_| sky.work_on_tables(frame_number));
    }
    assert!(sky.revision().is_some());
    assert_ne!(sky.lighting(&dusk, CALM, false), before);
}

#[test]
fn a_frame_makes_one_slice_or_none_if_the_sky_needed_some_at_once() {
    // Of 64 slices, the first frame needs two.
    assert_eq!(frames_to_finish(&mut showing_thin_air(), |_| 3.0), 1 + 62);
    let jumps_to_noon = |frame_number| if frame_number < 110 { 3.0 } else { 60.0 };
    assert_eq!(frames_to_finish(&mut showing_thin_air(), jumps_to_noon), 2 + 60);
}

#[test]
fn the_sky_is_exactly_that_of_a_thread() {
    let (mut sky, mut expected) = (showing_thin_air(), threaded(4.0));
    sky.blend_to_style(with_density(4.0), 0.0);
    assert_eq!(frames_to_finish(&mut sky, |_| 3.0), 3 + 1 + 62);
    for moment in (-60..=180).map(|half_degrees| moonless(f64::from(half_degrees) / 2.0)) {
        assert_eq!(frame(&mut sky, &moment, CALM), frame(&mut expected, &moment, CALM));
        let way = toward(10.0, 200.0);
        assert_eq!(sky.color(&moment, way), expected.color(&moment, way));
    }
}

#[test]
fn a_query_waits_and_leaves_no_earlier_air_to_come() {
    let (mut sky, dusk, way) = (showing_thin_air(), moonless(3.0), toward(20.0, 0.0));
    sky.alter_style(with_density(2.0));
    sky.lighting(&dusk, CALM, false);
    sky.work_on_tables(0);
    sky.alter_style(with_density(4.0));
    assert_eq!(sky.color(&dusk, way), threaded(4.0).color(&dusk, way));
    assert_eq!(frames_to_finish(&mut sky, |_| 3.0), 1 + 62);
}

#[test]
fn a_dragged_slider_shows_as_it_moves_and_ends_on_its_last_value() {
    let (mut sky, dusk) = (showing_thin_air(), moonless(3.0));
    let drag = |frame_number: u8| {
        sky.alter_style(with_density(2.0 + f32::from(frame_number) / 4.0));
        let shown = sky.lighting(&dusk, CALM, false);
        sky.work_on_tables(frame_number.into());
        shown
    };
    let mut shown: Vec<_> = (0..=8).map(drag).collect();
    shown.dedup();
    assert_eq!(shown.len(), 3);
    frames_to_finish(&mut sky, |_| 3.0);
    assert_eq!(sky.lighting(&dusk, CALM, false), threaded(4.0).lighting(&dusk, CALM, false));
}

#[test]
fn a_sky_with_a_thread_or_with_no_tables_needs_no_frames() {
    let mut sky = threaded(4.0);
    sky.lighting(&moonless(3.0), CALM, false);
    assert!(!sky.needs_frames() && !Sky::without_threads().needs_frames());
}
