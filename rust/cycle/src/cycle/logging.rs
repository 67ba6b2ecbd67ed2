//! Keeps the [log](crate::log) of what has happened, and tells where the clock is going.

use std::mem::{replace, take};

use clock::Span;

use super::Cycle;
use crate::almanac::Almanac;
use crate::log::{Action, AlarmEdit, ClosedLog, Log, LogEntry, Motion};
use crate::reading::Reading;

impl Cycle {
    /// Starts to keep a log, or changes whether it lists the edits of alarms. If a log that is
    /// already kept starts to list them, it first lists all present alarms.
    pub fn keep_log(&mut self, includes_alarms: bool) {
        let log = self.log.get_or_insert_with(|| Log { includes_alarms, ..Log::default() }.into());
        if !replace(&mut log.includes_alarms, includes_alarms) {
            self.log_all_alarms();
        }
    }

    /// Stops keeping the log, and drops what has not been taken.
    pub fn stop_log(&mut self) {
        self.log = None;
    }

    /// The entries that have not been taken yet, oldest first.
    #[inline]
    pub fn log(&self) -> &[LogEntry] {
        self.log.as_ref().map_or(&[], |log| &log.entries)
    }

    /// Takes the entries of [`Self::log`]. Call [`Self::take_closed_logs`] first.
    pub fn take_log(&mut self) -> Vec<LogEntry> {
        self.log.as_mut().map(|log| take(&mut log.entries)).unwrap_or_default()
    }

    /// Takes the logs that changes of calendar have ended, oldest first.
    #[inline]
    pub fn take_closed_logs(&mut self) -> Vec<ClosedLog> {
        self.log.as_mut().map(|log| take(&mut log.closed)).unwrap_or_default()
    }

    /// Where the clock stands after all that the log holds. It differs from [`Self::now`] only
    /// while the events from before a handler's jump are still being delivered.
    pub fn reached(&self) -> Reading<'_> {
        Reading::new(self.almanac(), self.position.reached())
    }

    /// How the clock and the clouds are moving now.
    pub fn motion(&self) -> Motion {
        Motion {
            rate: self.rate(),
            backwards: self.pending.is_backwards(),
            fast_forwarding: self.is_fast_forwarding(),
            flow: self.flow(),
            wind: self.clouds.wind,
            clouds: self.shares_clouds.then(|| self.clouds.pattern()),
        }
    }

    /// Adds an entry, if a log is kept.
    pub(super) fn log_action(&mut self, action: impl FnOnce() -> Action) {
        let Some(log) = &mut self.log else { return };
        let (at, backwards) = (self.position.instant(), self.pending.is_backwards());
        log.entries.push(LogEntry { at, backwards, action: action() });
    }

    pub(super) fn log_alarm_edit(&mut self, edit: impl FnOnce() -> AlarmEdit) {
        if self.logs_alarms() {
            self.log_action(|| Action::EditAlarms(edit()));
        }
    }

    pub(super) fn log_all_alarms(&mut self) {
        if self.logs_alarms() {
            for edit in AlarmEdit::whole_list(self.alarm_rules()) {
                self.log_action(|| Action::EditAlarms(edit));
            }
        }
    }

    /// Logs a new place or moon. It replaces the last entry if that is such a change too, and no
    /// event lies between the two. So a tween doesn't add an entry on every frame.
    pub(super) fn log_relocation(&mut self, to: &Almanac, shift: Span) {
        let Some(log) = &mut self.log else { return };
        let (from, place, moon) = (self.position.almanac(), to.place(), to.moon_settings());
        if (place, moon) == (from.place(), from.moon_settings()) {
            return;
        }
        let action = Action::Relocate { place: place.clone().into(), moon, shift };
        let stretch = self.position.reached().quiet_stretch();
        let replaceable = log.entries.last_mut().filter(|last| {
            matches!(last.action, Action::Relocate { shift: Span::ZERO, .. })
                && stretch.covers(last.at)
        });
        match replaceable {
            Some(last) if shift == Span::ZERO => last.action = action,
            _ => self.log_action(|| action),
        }
    }

    /// Call it before the calendar is replaced.
    pub(super) fn close_log(&mut self) {
        let motion = self.motion();
        let Some(log) = &mut self.log else { return };
        let (present, moment) = (self.position.almanac(), *self.position.reached());
        let almanac =
            Almanac::of(present.clock().clone(), present.place().clone(), present.moon_settings());
        log.closed.push(ClosedLog { entries: take(&mut log.entries), motion, almanac, moment });
    }

    fn logs_alarms(&self) -> bool {
        self.log.as_ref().is_some_and(|log| log.includes_alarms)
    }
}
