use cycle::Cycle;
use scenery::{ProbeLight, ProbeOrder, ProbeSchedule};

use crate::support::{running_at, scenery, tick};

struct Level {
    cycle: Cycle,
    schedule: ProbeSchedule<usize>,
    probes: Vec<(usize, Option<f64>)>,
    frame: u64,
}

impl Level {
    /// Once the engine has made its first captures.
    fn new(hours: f64, metres: impl IntoIterator<Item = Option<f64>>) -> Self {
        let probes = metres.into_iter().enumerate().collect();
        let (cycle, schedule) = (running_at(hours, 0.0), ProbeSchedule::default());
        let mut level = Self { cycle, schedule, probes, frame: 0 };
        assert!(level.step().iter().all(|order| order.captures), "their light is not known");
        level.frame = 1000;
        level
    }

    fn step(&mut self) -> Vec<ProbeOrder> {
        self.frame += 1;
        let light = ProbeLight::of(&scenery(&self.cycle));
        let days = self.cycle.instant().seconds() / 86_400.0;
        self.schedule.step(&self.probes, light, self.frame, days).to_vec()
    }

    /// Each as its frame and its probe.
    fn captures_in(&mut self, frames: u64, flows: bool) -> Vec<(u64, usize)> {
        let mut captures = Vec::new();
        for frame in 0..frames {
            if flows {
                tick(&mut self.cycle);
            }
            let orders = self.step().into_iter().enumerate();
            captures.extend(orders.filter(|(_, it)| it.captures).map(|(probe, _)| (frame, probe)));
        }
        captures
    }
}

#[test]
fn nothing_is_captured_while_the_light_stands_still() {
    let mut level = Level::new(18.0, [Some(1.0); 3]);
    assert_eq!(level.captures_in(500, false), []);
    assert!(!level.schedule.is_busy());
}

#[test]
fn a_jump_captures_those_in_sight_at_once_nearest_first_and_one_at_a_time() {
    let mut level = Level::new(12.0, [Some(40.0), None, Some(2.0), Some(9.0)]);
    level.cycle.set_time_of_day(0.0).unwrap();
    assert_eq!(level.captures_in(100, false), [(0, 2), (10, 3), (20, 0)]);
    let orders = level.step();
    assert_eq!(orders[0], ProbeOrder { captures: false, gain: 1.0, mutes_ambient: false });
    assert!(orders[1].mutes_ambient && orders[1].gain < 0.25, "{orders:?}");
    level.probes[1].1 = Some(80.0);
    assert_eq!(level.captures_in(100, false), [(0, 1)]);
}

#[test]
fn a_jump_that_only_moves_the_sun_is_followed_too() {
    let mut level = Level::new(11.0, [Some(1.0), Some(2.0)]);
    level.cycle.set_time_of_day(12.0).unwrap();
    assert_eq!(level.captures_in(100, false), [(0, 0), (10, 1)]);
}

#[test]
fn thirty_probes_get_about_one_capture_a_second_through_a_sunset() {
    const FRAMES: u64 = 4 * 3600;
    let mut level = Level::new(17.5, (0..30).map(|index| Some(2.0 * f64::from(index))));
    let captures = level.captures_in(FRAMES, true);
    assert!((FRAMES / 90..=FRAMES / 65).contains(&(captures.len() as u64)), "{}", captures.len());
    let count_of = |probe: usize| captures.iter().filter(|it| it.1 == probe).count();
    assert!(count_of(0) > 2 * count_of(29) && count_of(29) > 0, "{captures:?}");
}

#[test]
fn a_lone_probe_never_lags_by_more_than_can_just_be_seen() {
    let mut level = Level::new(17.5, [Some(3.0)]);
    for _ in 0..4 * 3600 {
        tick(&mut level.cycle);
        let order = level.step()[0];
        assert!(!order.mutes_ambient && (0.94..1.06).contains(&order.gain), "{order:?}");
    }
}
