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

    fn has_same_almanac(&self, cycle: &Cycle) -> bool {
        let Place { north_degrees, moon_every_night, day_start_hour, .. } = *cycle.place();
        let place = Place { north_degrees, moon_every_night, day_start_hour, ..self.place.clone() };
        (&place, &self.calendar) == (cycle.place(), cycle.calendar())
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
        let Some(former) = state.announced.take_if(|it| is_in_tree && !it.holds(&state.cycle))
        else {
            return;
        };
        state.almanac_revision += i64::from(!former.has_same_almanac(&state.cycle));
        drop(guard);
        self.node().iter_mut().for_each(|node| _ = node.emit_signal("settings_changed", &[]));
        let mut state = self.state();
        state.announced = Some(Announced::of(&state.cycle));
    }
}
