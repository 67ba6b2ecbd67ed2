//! Hands out events one at a time, each at its own moment.

use clock::Refusal;

use super::Cycle;
use super::following::{ExternalSource, Following};
use crate::event::Event;
use crate::log::Action;
use crate::parts::event_queue::Queued;
use crate::parts::lifecycle::Stage;

impl Cycle {
    /// Whether an event has been handed out and the next not yet asked for.
    ///
    /// A request made then comes from a handler. It is carried out by the loop that is already
    /// calling [`Self::next_event`].
    #[inline]
    pub fn is_delivering(&self) -> bool {
        self.events.is_delivering()
    }

    /// Moves time on to the next event, or to the end of what was asked for.
    ///
    /// If `hears_minutes` is false, time moves up to an hour in one step, and minute events in
    /// between are skipped.
    pub fn next_event(&mut self, hears_minutes: bool) -> Option<Event> {
        self.find_event(None, hears_minutes)
    }

    /// Like [`Self::next_event`]. If the cycle follows an external `source`, that moves the time.
    /// Without its source, such a cycle stands still.
    pub fn next_event_from(
        &mut self,
        source: &mut dyn ExternalSource,
        hears_minutes: bool,
    ) -> Option<Event> {
        if !self.is_following() {
            return self.next_event(hears_minutes);
        }
        self.find_event(Some(source), hears_minutes)
    }

    /// It is inlined into both callers, so that a cycle without a source pays nothing for one.
    #[inline(always)]
    fn find_event(
        &mut self,
        mut source: Option<&mut dyn ExternalSource>,
        hears_minutes: bool,
    ) -> Option<Event> {
        loop {
            while let Some(queued) = self.events.pop() {
                if !self.is_still_valid(&queued) {
                    continue;
                }
                // Only the firings of this cycle's own alarms have tickets.
                if let (Event::AlarmFired(id), Some(_)) = (&queued.event, queued.ticket) {
                    self.alarms.note_firing(id);
                    if source.as_mut().is_some_and(|source| !source.allows_firing(self, id)) {
                        continue;
                    }
                }
                return Some(self.deliver(queued));
            }
            self.position.show_reached();
            if self.stage() != Stage::Building
                && !self.weather_state.is_announced(self.position.instant())
                && let Some(event) = self.take_weather_event()
            {
                self.enqueue(event);
                continue;
            }
            if !self.period_watches.is_empty()
                && !self.is_amid_weather_edits()
                && let Some(event) = self.take_period_event()
            {
                self.enqueue(event);
                continue;
            }
            let has_stepped = match &mut source {
                Some(source) => source.step(Following(self), hears_minutes),
                None => !self.is_following() && self.step(hears_minutes),
            };
            if !has_stepped {
                self.events.set_delivering(false);
                return None;
            }
        }
    }

    /// Renews the handlers' budgets after a delivery, and tells if one ran out.
    pub fn take_runaway(&mut self) -> Option<Refusal> {
        self.guard.renew()
    }

    fn is_still_valid(&self, queued: &Queued) -> bool {
        match (&queued.event, queued.ticket) {
            (event, _) if self.stage() == Stage::Editing && event.is_passage() => false,
            (Event::AlarmFired(id), Some(ticket)) => self.alarms.ticket(id) == Some(ticket),
            _ => true,
        }
    }

    fn deliver(&mut self, Queued { instant, event, .. }: Queued) -> Event {
        self.events.set_delivering(true);
        self.position.show(instant);
        if matches!(event, Event::AlarmFired(_) | Event::FastForwardFinished { .. }) {
            self.log_action(|| Action::Emit(event.clone()));
        }
        event
    }

    pub(super) fn enqueue(&mut self, event: Event) {
        self.events.push(self.position.instant(), event, None);
    }

    pub(super) fn enqueue_deferred(&mut self) {
        for event in self.events.take_deferred() {
            if let Event::AlarmFired(id) = &event {
                if let Some(ticket) = self.alarms.ticket(id) {
                    self.events.push(self.position.instant(), event, Some(ticket));
                }
            } else {
                // A cycle that replays the log won't get this event by passing time.
                self.log_action(|| Action::Emit(event.clone()));
                self.enqueue(event);
            }
        }
    }

    /// The passage events that time has reached and no listener has had.
    pub(super) fn undelivered_passage(&self) -> impl Iterator<Item = &Event> {
        self.events.undelivered_passage(|queued| self.is_still_valid(queued))
    }

    /// Counts a change that may cause more events, if a handler makes it. After too many in a row,
    /// it refuses the change as an endless loop, and ends the tick and the advance under way.
    pub fn count_move(&mut self) -> Result<(), Refusal> {
        if !self.is_delivering() {
            return Ok(());
        }
        let counted = self.guard.count_move();
        if counted.is_err() {
            self.pending.stop();
        }
        counted
    }
}
