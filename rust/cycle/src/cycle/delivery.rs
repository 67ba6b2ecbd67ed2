//! Hands out events one at a time, each at its own moment.

use clock::Refusal;

use super::Cycle;
use crate::event::Event;
use crate::messages::Action;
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
        loop {
            while let Some(queued) = self.events.pop() {
                if self.is_still_valid(&queued) && self.fires(&queued) {
                    return Some(self.deliver(queued));
                }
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
            if !self.step(hears_minutes) {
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
            (Event::AlarmFired(id), Some(ticket)) => self.schedule.ticket(id) == Some(ticket),
            _ => true,
        }
    }

    /// Notes the firing of an alarm of this cycle, and tells whether the event is delivered.
    fn fires(&mut self, queued: &Queued) -> bool {
        let (Event::AlarmFired(id), Some(_)) = (&queued.event, queued.ticket) else { return true };
        self.schedule.note_firing(id);
        self.is_first_own_firing(id)
    }

    fn deliver(&mut self, Queued { instant, event, .. }: Queued) -> Event {
        self.events.set_delivering(true);
        self.position.show(instant);
        if matches!(event, Event::AlarmFired(_) | Event::FastForwardFinished { .. }) {
            self.record(|| Action::Emit(event.clone()));
        }
        event
    }

    pub(super) fn enqueue(&mut self, event: Event) {
        self.events.push(self.position.instant(), event, None);
    }

    pub(super) fn enqueue_owed(&mut self) {
        for event in self.events.take_owed() {
            if let Event::AlarmFired(id) = &event {
                if let Some(ticket) = self.schedule.ticket(id) {
                    self.events.push(self.position.instant(), event, Some(ticket));
                }
            } else {
                // A client won't get this event by passing time, so the server must send it.
                self.record(|| Action::Emit(event.clone()));
                self.enqueue(event);
            }
        }
    }

    /// The passage events that time has reached and no listener has had.
    pub(super) fn undelivered_passage(&self) -> impl Iterator<Item = &Event> {
        self.events.undelivered_passage(|queued| self.is_still_valid(queued))
    }

    /// Counts a handler's move of the clock. Over the limit, it ends the tick and the advance under
    /// way.
    pub(super) fn spend_move(&mut self) -> Result<(), Refusal> {
        if !self.is_delivering() {
            return Ok(());
        }
        self.guard.spend_move().inspect_err(|_| self.passage.stop())
    }
}
