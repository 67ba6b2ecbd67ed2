//! The cheap scenery between two worked-out moments is as good as the real one.

use cycle::sky::Style;
use cycle::{Cycle, Needs, Track};

const NEEDS: Needs = Needs { draws_clouds: true, frame: true };

/// Steps as a driver does. Returns the worst turn of sun or moon away from the truth, in degrees,
/// the worst error of the sun's energy, and the share of steps that were glides.
fn follow(start: &str, step_seconds: f64, steps: u32) -> (f64, f64, f64) {
    let [mut cycle, mut truth] = [(); 2].map(|()| Cycle::default());
    cycle.set_datetime_text(start).unwrap();
    cycle.change_weather(|weather| weather.cloud_cover = 0.0).unwrap();
    truth.change_weather(|weather| weather.cloud_cover = 0.0).unwrap();
    let (mut track, mut worst, mut glides) = (Track::default(), (0.0_f64, 0.0_f64), 0);
    for _ in 0..steps {
        cycle.advance(step_seconds).unwrap();
        while cycle.next_event(false).is_some() {}
        let glided = track.glide(cycle.cue()).inspect(|_| glides += 1);
        let shown = glided.unwrap_or_else(|| track.observe(&mut cycle, NEEDS));
        truth.set_total_seconds(cycle.instant().seconds()).unwrap();
        let exact = truth.scenery(NEEDS);
        let turn = (shown.sun_direction.distance(exact.sun_direction))
            .max(shown.moon_direction.distance(exact.moon_direction));
        let dimming = (shown.lighting.sun.energy - exact.lighting.sun.energy).abs();
        worst = (worst.0.max(turn.to_degrees()), worst.1.max(dimming));
    }
    (worst.0, worst.1, f64::from(glides) / f64::from(steps))
}

#[test]
fn a_glide_strays_under_a_thousandth_of_a_degree_at_any_speed() {
    for start in ["2025-04-08 12:00", "2025-04-08 18:05", "9000-01-01 06:50"] {
        for step_seconds in [1.0 / 60.0, 0.5, -0.5, 3.9, 40.0] {
            let (degrees, dimming, _) = follow(start, step_seconds, 3000);
            assert!(degrees < 0.001, "{start}, {step_seconds}: {degrees}");
            assert!(dimming < 0.01, "{start}, {step_seconds}: {dimming}");
        }
    }
}

#[test]
fn at_the_default_speed_most_ticks_glide() {
    assert!(follow("2025-04-08 08:00", 0.5, 1600).2 > 0.93);
}

#[test]
fn a_new_setting_shows_once_the_track_forgets() {
    let (mut cycle, mut track) = (Cycle::default(), Track::default());
    track.observe(&mut cycle, NEEDS);
    cycle.change_place(|place| place.latitude = -50.0).unwrap();
    track.forget();
    assert_eq!(track.glide(cycle.cue()), None);
    assert_eq!(track.observe(&mut cycle, NEEDS), cycle.scenery(NEEDS));
}

#[test]
fn new_tables_show_though_a_query_took_them_in_first() {
    let (mut cycle, mut track) = (Cycle::default(), Track::default());
    let earth = track.observe(&mut cycle, NEEDS);
    let mut style = Style::default();
    style.air.density = 4.0;
    cycle.alter_style(style).unwrap();
    track.observe(&mut cycle, Needs::default());
    cycle.sky_color(glam::DVec3::Y).unwrap();
    let shown = track.observe(&mut cycle, Needs::default());
    assert_eq!(shown, cycle.scenery(Needs::default()));
    assert!(shown.lighting.sun.color.z < 0.8 * earth.lighting.sun.color.z);
    assert_eq!(track.glide(cycle.cue()), Some(shown), "and then it rests");
}
