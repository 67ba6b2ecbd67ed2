//! Schedules, lists and cancels alarms and timers.

use std::collections::HashSet;
use std::iter::successors;

use clock::{AlarmId, AlarmRule, Instant, Refusal, Ticket};

use super::Cycle;
use crate::event::Event;
use crate::log::AlarmEdit;
use crate::parts::alarms_and_timers::AlarmInfo;
use crate::timers::TimerId;
use crate::when::{self, When};

impl Cycle {
    /// Adds an alarm, in place of any with the same id.
    pub fn schedule(&mut self, id: &str, when: When) -> Result<(), Refusal> {
        let now = self.position.instant();
        let rule = when.rule(self.clock(), now)?;
        if let When::In { game_seconds } = when {
            self.count_wait(game_seconds)?;
        }
        if id.is_empty() {
            return Err(Refusal::argument("id", "a name", id));
        }
        self.events.forget_deferred_alarm(id);
        self.alarms.add_alarm(id.into(), rule.clone(), self.position.almanac(), now);
        self.log_alarm_edit(|| AlarmEdit::Schedule(id.into(), rule));
        Ok(())
    }

    /// Forgets an alarm, and tells whether there was one.
    pub fn cancel(&mut self, id: &str) -> bool {
        self.events.forget_deferred_alarm(id);
        let was_there = self.alarms.remove_alarm(id);
        if was_there {
            self.log_alarm_edit(|| AlarmEdit::Cancel(id.into()));
        }
        was_there
    }

    /// Forgets every alarm.
    pub fn cancel_all(&mut self) {
        self.alarms.replace_alarms(Vec::new());
        self.log_all_alarms();
    }

    /// Forgets the one-shot alarms in the past, which would fire again if the clock went back.
    pub fn forget_past_alarms(&mut self) {
        let candidates = self.alarms.take_fired().unwrap_or_else(|| self.settled_alarms());
        for id in candidates {
            if self.alarm(&id).is_none() {
                self.cancel(&id);
            }
        }
    }

    /// The alarms that have no firing waiting to be delivered.
    fn settled_alarms(&self) -> Vec<AlarmId> {
        let waiting: HashSet<_> = self.undelivered_passage().filter_map(Event::alarm_id).collect();
        let ids = self.alarms.alarms().into_iter().map(|(id, _)| id);
        ids.filter(|id| !waiting.contains(id)).collect()
    }

    /// An alarm, unless it is unknown or is a one-shot alarm that has fired.
    pub fn alarm(&self, id: &str) -> Option<AlarmInfo> {
        self.alarms.describe(id, self.almanac(), self.position.instant())
    }

    /// The alarms still to fire, soonest first.
    pub fn alarms(&self) -> Vec<AlarmInfo> {
        let mut alarms: Vec<_> =
            self.alarms.alarms().iter().filter_map(|(id, _)| self.alarm(id)).collect();
        alarms.sort_by_key(|alarm| alarm.due.unwrap_or(Instant::NEVER));
        alarms
    }

    /// An alarm's rule, even if it is past, and its ticket, which changes each time that the id is
    /// scheduled again.
    pub fn alarm_rule(&self, id: &str) -> Option<(&AlarmRule, Ticket)> {
        self.alarms.rule(id)
    }

    /// The rule of every alarm, past ones too, in the order of scheduling.
    pub fn alarm_rules(&self) -> Vec<(AlarmId, AlarmRule)> {
        self.alarms.alarms()
    }

    /// Whether [`Self::alarm_rules`] would list any.
    pub fn has_alarm_rules(&self) -> bool {
        self.alarms.has_alarms()
    }

    /// Takes over another cycle's alarms, except where this one has its own still to fire. Returns
    /// the id and the ticket of each that it took.
    ///
    /// They have fired up to `fired_until`. Any firings from then to now come when time next moves.
    pub fn adopt_alarms(
        &mut self,
        alarms: Vec<(AlarmId, AlarmRule)>,
        fired_until: Instant,
    ) -> Vec<(AlarmId, Ticket)> {
        let (now, mut missed, mut adopted) = (self.position.instant(), Vec::new(), Vec::new());
        for (id, rule) in alarms {
            if self.alarm(&id).is_none() {
                let almanac = self.position.almanac();
                let next = |after: &Instant| almanac.next_firing(&rule, *after);
                let firings = successors(next(&fired_until), next).take_while(|due| *due <= now);
                missed.extend(firings.map(|due| (due, id.clone())));
                self.alarms.adopt_alarm(id.clone(), rule, almanac, now.max(fired_until));
                adopted.extend(self.alarms.ticket(&id).map(|ticket| (id, ticket)));
            }
        }
        missed.sort_by_key(|(due, _)| *due);
        self.events.defer(missed.into_iter().map(|(_, id)| Event::AlarmFired(id)).collect());
        self.log_all_alarms();
        adopted
    }

    /// Starts a wait that jumps neither shorten nor lengthen.
    pub fn start_timer(&mut self, game_seconds: f64) -> Result<TimerId, Refusal> {
        let due = when::after_wait(self.clock(), self.position.instant(), game_seconds)?;
        self.count_wait(game_seconds)?;
        Ok(self.alarms.start_timer(due))
    }

    /// Game seconds until a timer expires, or 0 after that.
    pub fn timer_seconds_left(&self, id: TimerId) -> f64 {
        self.alarms.timer_due(id).map_or(0.0, |due| (due - self.position.instant()).seconds())
    }

    fn count_wait(&mut self, game_seconds: f64) -> Result<(), Refusal> {
        let is_quick = self.is_delivering() && game_seconds < 1.0;
        if is_quick { self.guard.count_quick_reschedule() } else { Ok(()) }
    }
}
