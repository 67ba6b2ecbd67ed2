//! The client's side: replays the journal, then slews to where the server should be by now.
//!
//! It moves only the way that the server does. When it finds itself ahead, it waits.

use std::collections::VecDeque;

use clock::{AlarmId, Instant, Span};

use super::shared_alarms::SharedAlarms;
use super::snapshot::{Action, Course, Entry, Snapshot};
use crate::almanac::Almanac;
use crate::engine::Flowing;
use crate::flow::LONGEST_PASSAGE_DAYS;
use crate::moment::Moment;
use crate::{Cycle, Event, Place};

/// Until the first snapshot comes, the clock stands still.
#[derive(Debug, Default)]
pub(crate) struct Follower {
    pub(super) lead: Option<Lead>,
    pub(super) script: VecDeque<Entry>,
    pub shared_alarms: SharedAlarms,
    /// The server before this one, whose last snapshots may still be on their way.
    former_session: Option<u32>,
    last_tick_seconds: f64,
}

/// The latest snapshot.
#[derive(Debug)]
pub(super) struct Lead {
    pub session: u32,
    pub sequence: u64,
    pub entry_count: u64,
    pub instant: Instant,
    pub course: Course,
    pub received_seconds: f64,
    pub slew_seconds: f64,
}

impl Follower {
    pub(super) fn joining(former_session: Option<u32>, steady_seconds: f64) -> Self {
        Self { former_session, last_tick_seconds: steady_seconds, ..Self::default() }
    }

    pub fn rate(&self) -> f64 {
        self.lead.as_ref().map_or(0.0, |lead| lead.course.rate)
    }

    pub fn is_fast_forwarding(&self) -> bool {
        self.lead.as_ref().is_some_and(|lead| lead.course.fast_forwarding)
    }

    /// Whether it has had this snapshot or a later one.
    pub(super) fn is_past(&self, snapshot: &Snapshot) -> bool {
        self.former_session == Some(snapshot.session)
            || self.lead_of(snapshot).is_some_and(|lead| lead.sequence >= snapshot.sequence)
    }

    /// How many of a snapshot's entries it has had, unless it can't carry on from where it is.
    pub(super) fn known_entries(&self, snapshot: &Snapshot) -> Option<usize> {
        let lead = self.lead_of(snapshot)?;
        let unknown = usize::try_from(snapshot.entry_count.checked_sub(lead.entry_count)?).ok()?;
        (lead.entry_count >= snapshot.least_entry_count)
            .then_some(snapshot.entries.len().saturating_sub(unknown))
    }

    fn lead_of(&self, snapshot: &Snapshot) -> Option<&Lead> {
        self.lead.as_ref().filter(|lead| lead.session == snapshot.session)
    }
}

impl Lead {
    /// When the client should have caught up with it.
    pub fn settled_seconds(&self) -> f64 {
        self.received_seconds + self.slew_seconds
    }

    pub fn expected_at(&self, steady_seconds: f64) -> Instant {
        let Course { rate, backwards, .. } = self.course;
        // A clock that is about to turn round will say so.
        let rate = if (rate < 0.0) == backwards { rate } else { 0.0 };
        self.instant + Span::from_seconds(rate * (steady_seconds - self.received_seconds))
    }
}

impl Cycle {
    /// Whether a server is in charge.
    pub fn is_following(&self) -> bool {
        self.follower.is_some()
    }

    /// Puts a server in charge. The clock stands still until its first snapshot.
    pub fn start_following(&mut self) {
        if self.follower.is_none() {
            self.stop_passing();
            self.finish_fast_forward(false);
            self.owed.clear();
            self.follower = Some(Box::default());
        }
    }

    /// Lets the clock run on by itself, with the server's last settings.
    pub fn stop_following(&mut self) {
        if let Some(follower) = self.follower.take() {
            self.stop_passing();
            if follower.is_fast_forwarding() {
                self.enqueue(Event::FastForwardFinished { reached_target: false });
            }
        }
    }

    /// Makes both ends join afresh, since what they knew was counted in another calendar.
    pub(crate) fn restart_sync(&mut self) {
        self.stop_leading();
        if self.is_following() {
            self.stop_following();
            self.start_following();
        }
    }

    pub(crate) fn tick_as_follower(&mut self, steady_seconds: f64) {
        let Some(follower) = self.follower.as_mut().filter(|_| steady_seconds.is_finite()) else {
            return;
        };
        let last_tick_seconds = std::mem::replace(&mut follower.last_tick_seconds, steady_seconds);
        let Some(lead) = &follower.lead else { return };
        let (now, settled_seconds) = (self.now.instant, lead.settled_seconds());
        self.flowing = Flowing::Until(if steady_seconds >= settled_seconds {
            lead.expected_at(steady_seconds)
        } else {
            let share =
                (steady_seconds - last_tick_seconds) / (settled_seconds - last_tick_seconds);
            now + (lead.expected_at(settled_seconds) - now).scaled(share)
        });
    }

    /// Takes one step of the journal or else of the tick, and tells whether there was one.
    pub(crate) fn step_as_follower(&mut self, hears_minutes: bool) -> bool {
        let Some(follower) = &self.follower else { return false };
        if let Some(&Entry { at_micros, backwards, .. }) = follower.script.front() {
            if !self.follow_toward(Instant(at_micros), backwards, hears_minutes)
                && let Some(entry) = self.follower.as_mut().and_then(|it| it.script.pop_front())
            {
                self.act(entry);
            }
            return true;
        }
        let (Flowing::Until(guess), Some(lead)) = (self.flowing, &follower.lead) else {
            return false;
        };
        let (stretch, backwards) = (self.now.quiet_stretch(), lead.course.backwards);
        let end = if backwards {
            guess.max(lead.instant.min(stretch.from))
        } else {
            guess.min(lead.instant.max(stretch.until - Span::MICROSECOND))
        };
        if !self.follow_toward(end, backwards, hears_minutes) {
            self.flowing = Flowing::No;
        }
        true
    }

    fn act(&mut self, Entry { at_micros, action, .. }: Entry) {
        match action {
            Action::Jump { to_micros } => self.jump(Instant(to_micros)),
            Action::Turn => {}
            Action::Fire(id) => self.hear_server_alarm(id.into()),
            Action::OwedDay(day_number) => self.enqueue(Event::DayStarted(day_number)),
            Action::OwedSunrise => self.enqueue(Event::SunRose),
            Action::OwedSunset => self.enqueue(Event::SunSet),
            Action::FinishFastForward { reached_target } => {
                self.enqueue(Event::FastForwardFinished { reached_target });
            }
            Action::Relocate { place, shift_micros } => {
                self.relocate(place, Instant(at_micros), Span(shift_micros));
            }
        }
    }

    fn relocate(&mut self, place: Place, at: Instant, shift: Span) {
        let Ok(almanac) = Almanac::new(self.calendar().clone(), place) else { return };
        // The tick's end was worked out for the old count.
        self.flowing = Flowing::No;
        // A guess that was safe in the old place may lie past a sunrise in the new one.
        let stretch = Moment::at(&almanac, almanac.clock().clamp(at + shift)).quiet_stretch();
        if !stretch.covers(self.now.instant + shift) {
            self.land(self.clock().clamp(at));
        }
        self.adopt_almanac(almanac, shift);
    }

    fn hear_server_alarm(&mut self, id: AlarmId) {
        let Some(follower) = &mut self.follower else { return };
        if follower.shared_alarms.note_server_firing(&id, self.alarms.get(&id).is_some()) {
            self.enqueue(Event::AlarmFired(id));
        }
    }

    /// Steps toward `target` if it lies that way, and tells whether it did. Too far is a jump.
    fn follow_toward(&mut self, target: Instant, backwards: bool, hears_minutes: bool) -> bool {
        let target = self.clock().clamp(target);
        let ahead = if backwards { self.now.instant - target } else { target - self.now.instant };
        if ahead > self.almanac.day() * (3 * LONGEST_PASSAGE_DAYS) {
            self.jump(target);
            return true;
        }
        ahead > Span::ZERO && self.step_toward(target, hears_minutes)
    }
}
