//! Schedules, lists and cancels alarms and timers.

use std::collections::HashSet;

use clock::{AlarmId, Instant, Refusal};

use super::Cycle;
use crate::event::Event;
use crate::messages::AlarmEdit;
use crate::parts::schedule::AlarmInfo;
use crate::timers::TimerId;
use crate::when::{self, When};

impl Cycle {
    /// Adds an alarm, in place of any with the same id.
    pub fn schedule(&mut self, id: &str, when: When) -> Result<(), Refusal> {
        let now = self.position.instant();
        let rule = when.rule(self.clock(), now)?;
        if let When::In { game_seconds } = when {
            self.spend_wait(game_seconds)?;
        }
        if id.is_empty() {
            return Err(Refusal::argument("id", "a name", id));
        }
        self.events.forget_owed_alarm(id);
        self.source.session_mut().into_iter().for_each(|it| it.shared_alarms.note_replacement(id));
        self.schedule.add_alarm(id.into(), rule.clone(), self.position.almanac(), now);
        self.record_alarm_edit(|| AlarmEdit::Schedule(id.into(), rule));
        Ok(())
    }

    /// Forgets an alarm, and tells whether there was one.
    pub fn cancel(&mut self, id: &str) -> bool {
        self.events.forget_owed_alarm(id);
        self.source.session_mut().into_iter().for_each(|it| it.shared_alarms.note_cancel(id));
        let was_there = self.schedule.remove_alarm(id);
        if was_there {
            self.record_alarm_edit(|| AlarmEdit::Cancel(id.into()));
        }
        was_there
    }

    /// Forgets every alarm.
    pub fn cancel_all(&mut self) {
        self.schedule.replace_alarms(Vec::new());
        self.source.session_mut().into_iter().for_each(|it| it.shared_alarms.note_cancel_all());
        self.record_all_alarms();
    }

    /// Forgets the one-shot alarms in the past, which would fire again if the clock went back.
    pub fn forget_past_alarms(&mut self) {
        let candidates = self.schedule.take_fired().unwrap_or_else(|| self.settled_alarms());
        for id in candidates {
            if self.alarm(&id).is_none() {
                self.cancel(&id);
            }
        }
    }

    /// The alarms that have no firing waiting to be delivered.
    fn settled_alarms(&self) -> Vec<AlarmId> {
        let waiting: HashSet<_> = self.undelivered_passage().filter_map(Event::alarm_id).collect();
        let ids = self.schedule.alarms().into_iter().map(|(id, _)| id);
        ids.filter(|id| !waiting.contains(id)).collect()
    }

    /// An alarm, unless it is unknown or is a one-shot alarm that has fired.
    pub fn alarm(&self, id: &str) -> Option<AlarmInfo> {
        self.schedule.describe(id, self.almanac(), self.position.instant())
    }

    /// The alarms still to fire, soonest first.
    pub fn alarms(&self) -> Vec<AlarmInfo> {
        let mut alarms: Vec<_> =
            self.schedule.alarms().iter().filter_map(|(id, _)| self.alarm(id)).collect();
        alarms.sort_by_key(|alarm| alarm.due.unwrap_or(Instant::NEVER));
        alarms
    }

    /// Starts a wait that jumps neither shorten nor lengthen.
    pub fn start_timer(&mut self, game_seconds: f64) -> Result<TimerId, Refusal> {
        let due = when::after_wait(self.clock(), self.position.instant(), game_seconds)?;
        self.spend_wait(game_seconds)?;
        Ok(self.schedule.start_timer(due))
    }

    /// Game seconds until a timer expires, or 0 after that.
    pub fn timer_seconds_left(&self, id: TimerId) -> f64 {
        self.schedule.timer_due(id).map_or(0.0, |due| (due - self.position.instant()).seconds())
    }

    fn spend_wait(&mut self, game_seconds: f64) -> Result<(), Refusal> {
        let is_quick = self.is_delivering() && game_seconds < 1.0;
        if is_quick { self.guard.spend_quick_reschedule() } else { Ok(()) }
    }
}
