//! Decides when to emit `settings_changed`.

use cycle::{Calendar, Cycle, Flow, MoonSettings, Place, Wind};

#[derive(Default)]
pub struct SettingsWatch {
    is_in_tree: bool,
    /// None while handlers run, so that a handler that changes a setting can't cause a loop.
    announced: Option<Announced>,
    is_announcement_queued: bool,
}

/// The settings when the signal was last emitted, or when the node entered the tree.
struct Announced {
    place: Place,
    calendar: Calendar,
    rest: (Flow, Wind, MoonSettings, [bool; 2]),
}

impl SettingsWatch {
    pub fn start(&mut self, cycle: &Cycle) {
        self.is_in_tree = true;
        self.note_announced(cycle);
    }

    pub fn stop(&mut self) {
        self.is_in_tree = false;
    }

    /// For another thread: whether it has to queue a check, since none is queued yet.
    pub fn queue_announcement(&mut self) -> bool {
        !std::mem::replace(&mut self.is_announcement_queued, true)
    }

    /// Whether to emit the signal. If so, call [`Self::note_announced`] afterwards.
    pub fn take_change(&mut self, cycle: &Cycle) -> bool {
        self.is_announcement_queued = false;
        self.announced.take_if(|it| self.is_in_tree && !it.holds(cycle)).is_some()
    }

    pub fn note_announced(&mut self, cycle: &Cycle) {
        let (place, calendar) = (cycle.place().clone(), cycle.calendar().clone());
        self.announced = Some(Announced { place, calendar, rest: rest(cycle) });
    }
}

impl Announced {
    fn holds(&self, cycle: &Cycle) -> bool {
        (&self.place, &self.calendar, self.rest) == (cycle.place(), cycle.calendar(), rest(cycle))
    }
}

fn rest(cycle: &Cycle) -> (Flow, Wind, MoonSettings, [bool; 2]) {
    let source = [cycle.follows_system_clock(), cycle.is_following()];
    (cycle.flow(), cycle.cloud_settings().wind, cycle.almanac().moon_settings(), source)
}
