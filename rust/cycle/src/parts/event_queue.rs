//! The events that time has reached and no listener has had yet.

use std::collections::{HashSet, VecDeque};

use clock::{AlarmId, Instant, Ticket};

use crate::almanac::Almanac;
use crate::event::{self, Event};
use crate::moment::Moment;

#[derive(Debug)]
pub(crate) struct Queued {
    pub instant: Instant,
    pub event: Event,
    /// An alarm that a handler cancels or replaces before its turn must not fire.
    pub ticket: Option<Ticket>,
}

#[derive(Debug, Default)]
pub(crate) struct EventQueue {
    queue: VecDeque<Queued>,
    /// Passage events that wait until time next moves: those that a loaded state had not delivered,
    /// and the missed firings of adopted alarms.
    deferred: Vec<Event>,
    /// The alarms in `deferred` that have not been cancelled since.
    deferred_alarms: HashSet<AlarmId>,
    is_delivering: bool,
}

impl EventQueue {
    /// Whether an event has been handed out and the next not yet asked for.
    #[inline]
    pub fn is_delivering(&self) -> bool {
        self.is_delivering
    }

    #[inline]
    pub fn set_delivering(&mut self, is_delivering: bool) {
        self.is_delivering = is_delivering;
    }

    pub fn push(&mut self, instant: Instant, event: Event, ticket: Option<Ticket>) {
        self.queue.push_back(Queued { instant, event, ticket });
    }

    /// Queues what differs between `before` and `now`, or everything.
    pub fn push_display(&mut self, before: Option<&Moment>, now: &Moment, passed: bool) {
        event::display_events(before, now, passed, |event| self.push(now.instant, event, None));
    }

    pub fn push_passage(&mut self, before: &Moment, now: &Moment, almanac: &Almanac) {
        event::passage_events(before, now, almanac.calendar(), |event| {
            self.push(now.instant, event, None)
        });
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Queued> {
        self.queue.pop_front()
    }

    pub fn move_instants(&mut self, moved: impl Fn(Instant) -> Instant) {
        for queued in &mut self.queue {
            queued.instant = moved(queued.instant);
        }
    }

    /// The passage events that are deferred, and those in the queue that are still `is_valid`.
    pub fn undelivered_passage(
        &self,
        is_valid: impl Fn(&Queued) -> bool,
    ) -> impl Iterator<Item = &Event> {
        let queued = self.queue.iter().filter(move |queued| is_valid(queued));
        let deferred = self.deferred.iter().filter(|event| self.is_still_deferred(event));
        deferred.chain(queued.map(|queued| &queued.event)).filter(|it| it.is_passage())
    }

    /// After a load, drops the old game's passage events.
    pub fn drop_passage(&mut self) {
        self.queue.retain(|queued| !queued.event.is_passage());
    }

    /// Keeps these events, in place of any that were deferred, for when time next moves.
    pub fn defer(&mut self, deferred: Vec<Event>) {
        self.deferred_alarms = deferred.iter().filter_map(Event::alarm_id).cloned().collect();
        self.deferred = deferred;
    }

    #[inline]
    pub fn has_deferred(&self) -> bool {
        !self.deferred.is_empty()
    }

    pub fn take_deferred(&mut self) -> Vec<Event> {
        let mut deferred = std::mem::take(&mut self.deferred);
        deferred.retain(|event| self.is_still_deferred(event));
        self.deferred_alarms = HashSet::new();
        deferred
    }

    pub fn forget_deferred_alarm(&mut self, id: &str) {
        self.deferred_alarms.remove(id);
    }

    fn is_still_deferred(&self, event: &Event) -> bool {
        event.alarm_id().is_none_or(|id| self.deferred_alarms.contains(id))
    }
}
