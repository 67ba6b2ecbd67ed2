//! Helpers that the tests share.

use cycle::{Cycle, FixedTime, Stage};
use glam::DVec3;
use proptest::test_runner::{Config, RngSeed};
use scenery::{Needs, Scenery, SceneryInterpolator, SceneryKey, SkyView};

pub const TICK_SECONDS: f64 = 1.0 / 60.0;
pub const CLOUDS_IN_SIGHT: Needs = Needs {
    draws_clouds: true,
    frame: false,
    viewpoint: sky::Viewpoint::OPEN,
    eye_km: glam::Vec2::ZERO,
};

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::with_cases(cases) }
}

pub fn running_at(hours: f64, cloud_cover: f32) -> Cycle {
    let mut cycle = Cycle::default();
    cycle.set_time_of_day(hours).unwrap();
    cycle.change_clouds(|clouds| clouds.cloud_cover = cloud_cover).unwrap();
    cycle.start(Stage::Running, &FixedTime::EPOCH);
    cycle
}

pub fn running_on(datetime: &str) -> Cycle {
    let mut cycle = Cycle::default();
    cycle.set_datetime_text(datetime).unwrap();
    cycle.start(Stage::Running, &FixedTime::EPOCH);
    drain(&mut cycle);
    cycle
}

pub fn drain(cycle: &mut Cycle) {
    while cycle.next_event(false).is_some() {}
}

pub fn tick(cycle: &mut Cycle) {
    cycle.tick(TICK_SECONDS, &FixedTime::EPOCH);
    drain(cycle);
}

pub fn advance(cycle: &mut Cycle, game_seconds: f64) {
    cycle.advance(game_seconds).unwrap();
    drain(cycle);
}

pub fn jump(cycle: &mut Cycle, datetime: &str) {
    cycle.set_datetime_text(datetime).unwrap();
    drain(cycle);
}

pub fn scenery(cycle: &Cycle) -> Scenery {
    SkyView::default().scenery(cycle, CLOUDS_IN_SIGHT)
}

/// The `former` scenery moved on to the cycle's moment, unless that needs an update.
pub fn interpolated(
    interpolator: &mut SceneryInterpolator,
    key: SceneryKey,
    mut former: Scenery,
) -> Option<Scenery> {
    interpolator.move_to(key).then(|| {
        interpolator.place(&mut former);
        former
    })
}

pub fn sun_visibility(cycle: &Cycle) -> f64 {
    SkyView::default().sun_visibility(cycle)
}

pub fn luminance(color: DVec3) -> f64 {
    color.dot(DVec3::new(0.2126, 0.7152, 0.0722))
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected} +/- {tolerance}");
}
