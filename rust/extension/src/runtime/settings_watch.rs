//! Emits `settings_changed`.

use cycle::{Calendar, Cycle, Flow, Place};

use super::Runtime;

/// The settings as listeners last heard of them.
pub(super) struct Announced {
    flow: Flow,
    place: Place,
    calendar: Calendar,
    masters: [bool; 2],
}

impl Announced {
    pub fn of(cycle: &Cycle) -> Self {
        let (place, calendar) = (cycle.place().clone(), cycle.calendar().clone());
        Self { flow: cycle.flow(), place, calendar, masters: masters(cycle) }
    }

    fn holds(&self, cycle: &Cycle) -> bool {
        (self.flow, &self.place, &self.calendar, self.masters)
            == (cycle.flow(), cycle.place(), cycle.calendar(), masters(cycle))
    }
}

fn masters(cycle: &Cycle) -> [bool; 2] {
    [cycle.follows_system_clock(), cycle.is_following()]
}

impl Runtime {
    /// While handlers run, nothing counts as announced, so one that changes a setting can't loop.
    pub(super) fn announce_settings(&self) {
        let mut guard = self.state();
        let state = &mut *guard;
        let is_in_tree = state.host.is_some();
        if state.announced.take_if(|it| is_in_tree && !it.holds(&state.cycle)).is_none() {
            return;
        }
        drop(guard);
        self.node().iter_mut().for_each(|node| _ = node.emit_signal("settings_changed", &[]));
        let mut state = self.state();
        state.announced = Some(Announced::of(&state.cycle));
    }
}
