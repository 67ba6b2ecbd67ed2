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
    /// "Owed" events: passage events that a loaded save, or a server that is gone, had not
    /// delivered yet. They are delivered when time next moves.
    owed: Vec<Event>,
    /// The alarms in `owed` that have not been cancelled since.
    owed_alarms: HashSet<AlarmId>,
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
        self.queue.iter_mut().for_each(|queued| queued.instant = moved(queued.instant));
    }

    /// The passage events that are owed, and those in the queue that are still `is_valid`.
    pub fn undelivered_passage(
        &self,
        is_valid: impl Fn(&Queued) -> bool,
    ) -> impl Iterator<Item = &Event> {
        let queued = self.queue.iter().filter(move |queued| is_valid(queued));
        let owed = self.owed.iter().filter(|event| self.is_still_owed(event));
        owed.chain(queued.map(|queued| &queued.event)).filter(|it| it.is_passage())
    }

    /// After a load, drops the old game's passage events.
    pub fn drop_passage(&mut self) {
        self.queue.retain(|queued| !queued.event.is_passage());
    }

    /// Keeps these events, in place of any that were owed, for when time next moves.
    pub fn owe(&mut self, owed: Vec<Event>) {
        self.owed_alarms = owed.iter().filter_map(Event::alarm_id).cloned().collect();
        self.owed = owed;
    }

    #[inline]
    pub fn has_owed(&self) -> bool {
        !self.owed.is_empty()
    }

    pub fn take_owed(&mut self) -> Vec<Event> {
        let mut owed = std::mem::take(&mut self.owed);
        owed.retain(|event| self.is_still_owed(event));
        self.owed_alarms = HashSet::new();
        owed
    }

    pub fn forget_owed_alarm(&mut self, id: &str) {
        self.owed_alarms.remove(id);
    }

    fn is_still_owed(&self, event: &Event) -> bool {
        event.alarm_id().is_none_or(|id| self.owed_alarms.contains(id))
    }
}
