use cycle::{Cycle, Instant, Needs, RealTime, Scenery, Stage};
use glam::DVec3;

pub const TICK_SECONDS: f64 = 1.0 / 60.0;

struct NoRealTime;

impl RealTime for NoRealTime {
    fn system_now(&self) -> Instant {
        Instant::EPOCH
    }

    fn steady_seconds(&self) -> f64 {
        0.0
    }
}

pub fn running_at(hours: f64, cloud_cover: f32) -> Cycle {
    let mut cycle = Cycle::default();
    cycle.set_time_of_day(hours).unwrap();
    cycle.change_weather(|weather| weather.cloud_cover = cloud_cover).unwrap();
    cycle.start(Stage::Running, &NoRealTime);
    cycle
}

pub fn tick(cycle: &mut Cycle) {
    cycle.tick(TICK_SECONDS, &NoRealTime);
    while cycle.next_event(false).is_some() {}
}

pub fn scenery(cycle: &mut Cycle) -> Scenery {
    cycle.scenery(Needs { draws_clouds: true, frame: false })
}

pub fn luminance(color: DVec3) -> f64 {
    color.dot(DVec3::new(0.2126, 0.7152, 0.0722))
}
