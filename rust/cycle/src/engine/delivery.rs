//! Hands out events one at a time, each at its own moment.

use clock::{Instant, Refusal, Ticket};

use super::{Cycle, Stage};
use crate::Event;
use crate::moment::Moment;
use crate::sync::Action;

/// An event that time has reached and no listener has had yet.
#[derive(Debug)]
pub(super) struct Queued {
    pub instant: Instant,
    pub event: Event,
    /// An alarm that a handler cancels or replaces before its turn must not fire.
    pub ticket: Option<Ticket>,
}

impl Cycle {
    /// Whether an event has been handed out and the next not yet asked for.
    ///
    /// A request made then comes from a handler, and the caller who is pulling will carry it out.
    pub fn is_delivering(&self) -> bool {
        self.delivering
    }

    /// Moves time on to the next event, or to the end of what was asked for.
    ///
    /// Unless the caller `hears_minutes`, time moves an hour at a step.
    pub fn next_event(&mut self, hears_minutes: bool) -> Option<Event> {
        loop {
            while let Some(queued) = self.queue.pop_front() {
                if self.stands(&queued) && self.is_news(&queued) {
                    return Some(self.hand_out(queued));
                }
            }
            self.lagging = None;
            if !self.step(hears_minutes) {
                self.delivering = false;
                return None;
            }
        }
    }

    /// Renews the handlers' budgets after a delivery, and tells if one ran out.
    pub fn take_runaway(&mut self) -> Option<Refusal> {
        std::mem::take(&mut self.guard).tripped
    }

    fn stands(&self, queued: &Queued) -> bool {
        match (&queued.event, queued.ticket) {
            (event, _) if self.stage == Stage::Editing && event.is_passage() => false,
            (Event::AlarmFired(id), Some(ticket)) => {
                self.alarms.get(id).is_some_and(|(_, current)| current == ticket)
            }
            _ => true,
        }
    }

    /// A client's own alarm is no news if the server's report of that firing came first.
    fn is_news(&mut self, queued: &Queued) -> bool {
        match (&mut self.follower, &queued.event, queued.ticket) {
            (Some(follower), Event::AlarmFired(id), Some(_)) => {
                follower.shared_alarms.note_own_firing(id)
            }
            _ => true,
        }
    }

    fn hand_out(&mut self, Queued { instant, event, .. }: Queued) -> Event {
        self.delivering = true;
        if instant != self.shown().instant {
            self.lagging =
                (instant != self.now.instant).then(|| Moment::at(&self.almanac, instant));
        }
        match &event {
            Event::AlarmFired(id) => self.record(|| Action::Fire(id.to_string())),
            &Event::FastForwardFinished { reached_target } => {
                self.record(|| Action::FinishFastForward { reached_target });
            }
            _ => {}
        }
        event
    }

    pub(crate) fn enqueue(&mut self, event: Event) {
        self.queue.push_back(Queued { instant: self.now.instant, event, ticket: None });
    }

    /// Queues what differs between `before` and now, or everything.
    pub(super) fn enqueue_display(&mut self, before: Option<&Moment>, passed: bool) {
        let (now, queue) = (&self.now, &mut self.queue);
        now.display_events(before, passed, |event| {
            queue.push_back(Queued { instant: now.instant, event, ticket: None });
        });
    }

    pub(super) fn enqueue_passage(&mut self, before: &Moment) {
        let (now, queue) = (&self.now, &mut self.queue);
        now.passage_events(before, |event| {
            queue.push_back(Queued { instant: now.instant, event, ticket: None });
        });
    }

    pub(super) fn enqueue_owed(&mut self) {
        for event in std::mem::take(&mut self.owed) {
            match event {
                Event::DayStarted(day_number) => self.record(|| Action::OwedDay(day_number)),
                Event::SunRose => self.record(|| Action::OwedSunrise),
                Event::SunSet => self.record(|| Action::OwedSunset),
                _ => {}
            }
            let ticket = match &event {
                Event::AlarmFired(id) => match self.alarms.get(id) {
                    Some((_, ticket)) => Some(ticket),
                    None => continue,
                },
                _ => None,
            };
            self.queue.push_back(Queued { instant: self.now.instant, event, ticket });
        }
    }

    /// The passage events that time has reached and no listener has had.
    pub(crate) fn undelivered_passage(&self) -> impl Iterator<Item = &Event> {
        let queued = self.queue.iter().filter(|queued| self.stands(queued));
        self.owed.iter().chain(queued.map(|queued| &queued.event)).filter(|it| it.is_passage())
    }

    /// Forgets them, since they belong to a game that a load has replaced.
    pub(crate) fn drop_undelivered_passage(&mut self) {
        self.owed.clear();
        self.queue.retain(|queued| !queued.event.is_passage());
    }

    /// Charges a handler for moving the clock. A runaway ends all passage under way.
    pub(crate) fn spend_move(&mut self) -> Result<(), Refusal> {
        if !self.delivering {
            return Ok(());
        }
        self.guard.spend_move().inspect_err(|_| self.stop_passing())
    }
}
