//! Keeps the clock's calendar in step with a `GameCalendar`.

use std::sync::Arc;

use cycle::{Calendar, Refusal};
use godot::prelude::*;

use super::Runtime;
use crate::calendar::GameCalendar;
use crate::report;

impl Runtime {
    pub fn calendar(&self) -> Option<Gd<GameCalendar>> {
        self.state().calendar.clone()
    }

    /// A game refuses a faulty calendar. The editor keeps it, with a warning, so it can be mended.
    pub fn set_calendar(self: &Arc<Self>, resource: Option<Gd<GameCalendar>>) {
        let built = build(resource.as_ref());
        let mut state = self.state();
        let outcome = match built {
            Err(_) if self.in_editor => Ok(()),
            built => built.and_then(|calendar| state.cycle.set_calendar(calendar)),
        };
        if outcome.is_err() {
            drop(state);
            report::code(outcome);
            return;
        }
        let former = std::mem::replace(&mut state.calendar, resource.clone());
        drop(state);
        former.iter().for_each(|former| former.bind().users().remove(self));
        resource.iter().for_each(|resource| resource.bind().users().add(self));
        self.request(|_| Ok(()));
        self.update_inspector();
    }

    pub fn reread_calendar(&self) {
        match build(self.calendar().as_ref()) {
            Err(_) if self.in_editor => self.update_warnings(),
            built => {
                self.request(|cycle| cycle.set_calendar(built?));
                self.update_inspector();
            }
        }
    }

    /// The ranges of the date's properties follow the calendar.
    fn update_inspector(&self) {
        self.update_warnings();
        if let Some(mut node) = self.node().filter(|node| self.in_editor && node.is_inside_tree()) {
            node.call_deferred("notify_property_list_changed", &[]);
        }
    }
}

fn build(resource: Option<&Gd<GameCalendar>>) -> Result<Calendar, Refusal> {
    let Some(resource) = resource else { return Ok(Calendar::Gregorian) };
    resource.bind().build().map_err(|refusal| refusal.within("the calendar can't be used"))
}
