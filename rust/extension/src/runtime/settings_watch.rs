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
    others: OtherSettings,
}

/// Those that are cheap to copy.
#[derive(PartialEq)]
struct OtherSettings {
    flow: Flow,
    wind: Wind,
    moon: MoonSettings,
    follows_system_clock: bool,
    follows_server: bool,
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
        self.announced.take_if(|it| self.is_in_tree && !it.matches(cycle)).is_some()
    }

    pub fn note_announced(&mut self, cycle: &Cycle) {
        let (place, calendar) = (cycle.place().clone(), cycle.calendar().clone());
        self.announced = Some(Announced { place, calendar, others: OtherSettings::of(cycle) });
    }
}

impl Announced {
    fn matches(&self, cycle: &Cycle) -> bool {
        self.place == *cycle.place()
            && self.others == OtherSettings::of(cycle)
            && (self.calendar.is_same(cycle.calendar()) || self.calendar == *cycle.calendar())
    }
}

impl OtherSettings {
    fn of(cycle: &Cycle) -> Self {
        Self {
            flow: cycle.flow(),
            wind: cycle.cloud_settings().wind,
            moon: cycle.almanac().moon_settings(),
            follows_system_clock: cycle.follows_system_clock(),
            follows_server: cycle.is_following(),
        }
    }
}
