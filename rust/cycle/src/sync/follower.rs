//! The client's side: replays the journal, then slews to where the server should be by now.
//!
//! It moves only the way that the server does. When it finds itself ahead, it waits.

use std::collections::VecDeque;

use clock::{Cause, Instant, Refusal, Span};

use super::snapshot::{Action, Course, Entry, Snapshot};
use crate::almanac::Almanac;
use crate::engine::Flowing;
use crate::flow::LONGEST_PASSAGE_DAYS;
use crate::save::fingerprint;
use crate::{Cycle, Event, Place};

/// Jitter is evened out slowly, so that nobody sees it.
const JITTER_SLEW_SECONDS: f64 = 1.0;
/// A sleep is caught up with quickly, yet slowly enough to join a time-lapse's snapshots.
const CATCH_UP_SECONDS: f64 = 0.2;

/// Until the first snapshot comes, the clock stands still.
#[derive(Debug, Default)]
pub(crate) struct Follower {
    lead: Option<Lead>,
    script: VecDeque<Entry>,
    /// Settings that apply once the script has been played.
    next_place: Option<Place>,
    last_tick_seconds: f64,
}

/// The latest snapshot.
#[derive(Debug)]
struct Lead {
    session: u32,
    sequence: u64,
    entry_count: u64,
    instant: Instant,
    course: Course,
    received_seconds: f64,
    slew_seconds: f64,
}

impl Follower {
    pub fn rate(&self) -> f64 {
        self.lead.as_ref().map_or(0.0, |lead| lead.course.rate)
    }

    pub fn is_fast_forwarding(&self) -> bool {
        self.lead.as_ref().is_some_and(|lead| lead.course.fast_forwarding)
    }
}

impl Lead {
    fn expected_at(&self, steady_seconds: f64) -> Instant {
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

    /// Follows the server that made `bytes`. A late or repeated snapshot is ignored.
    pub fn apply_sync_snapshot(
        &mut self,
        bytes: &[u8],
        steady_seconds: f64,
    ) -> Result<(), Refusal> {
        let snapshot =
            Snapshot::decode(bytes).and_then(|it| self.check_snapshot(it)).map_err(|refusal| {
                Refusal::new(Cause::Data, format!("a sync snapshot was refused: {refusal}"))
            })?;
        let Snapshot { session, sequence, instant_micros, course, entry_count, entries, .. } =
            snapshot;
        let lead = self.follower.as_ref().and_then(|follower| follower.lead.as_ref());
        let lead = lead.filter(|lead| lead.session == session);
        if lead.is_some_and(|lead| lead.sequence >= sequence) {
            return Ok(());
        }
        let first_new = lead.and_then(|lead| {
            (entries.len() as u64).checked_sub(entry_count.checked_sub(lead.entry_count)?)
        });
        self.spend_move()?;
        self.start_following();
        self.flowing = Flowing::No;
        self.flow = course.flow;
        let instant = Instant(instant_micros);
        if first_new.is_none() {
            self.join(instant, course.place.clone());
        }
        let is_jitter = (instant - self.now.instant).abs().seconds() < course.rate.abs() / 2.0;
        let follower = self.follower.get_or_insert_default();
        if let Some(first_new) = first_new {
            follower.script.extend(entries.into_iter().skip(first_new as usize));
            follower.next_place = Some(course.place.clone());
        } else {
            follower.last_tick_seconds = steady_seconds;
        }
        follower.lead = Some(Lead {
            session,
            sequence,
            entry_count,
            instant,
            course,
            received_seconds: steady_seconds,
            slew_seconds: if is_jitter { JITTER_SLEW_SECONDS } else { CATCH_UP_SECONDS },
        });
        Ok(())
    }

    fn check_snapshot(&self, snapshot: Snapshot) -> Result<Snapshot, Refusal> {
        if snapshot.calendar != fingerprint(self.calendar()) {
            return Err(Refusal::new(Cause::Data, "the server has another calendar"));
        }
        let Course { rate, flow, place, .. } = &snapshot.course;
        if !rate.is_finite() {
            return Err(Refusal::argument("rate", "a finite number", rate));
        }
        flow.check()?;
        place.check()?;
        // The server's zone may reach a day further than this one.
        let in_range = |micros: i64| {
            let beyond = (Instant(micros) - self.clock().clamp(Instant(micros))).abs();
            beyond <= self.almanac.day() * 2
        };
        let mut is_sound = in_range(snapshot.instant_micros);
        for entry in &snapshot.entries {
            is_sound &= in_range(entry.at_micros);
            match &entry.action {
                Action::Jump { to_micros } => is_sound &= in_range(*to_micros),
                Action::Rezone { utc_offset, time_zone, shift_micros } => {
                    self.rezoned(*utc_offset, time_zone.clone()).check()?;
                    is_sound &= Span(*shift_micros).abs() <= self.almanac.day() * 2;
                }
                _ => {}
            }
        }
        if is_sound {
            Ok(snapshot)
        } else {
            Err(Refusal::new(Cause::Data, "a time is out of range"))
        }
    }

    fn rezoned(&self, utc_offset: f64, time_zone: String) -> Place {
        Place { utc_offset, time_zone, ..self.place().clone() }
    }

    /// Starts afresh: the first snapshot, a new server, or too many snapshots lost.
    fn join(&mut self, instant: Instant, place: Place) {
        self.follower = Some(Box::default());
        if let Ok(almanac) = Almanac::new(self.calendar().clone(), place) {
            self.almanac = almanac;
        }
        self.jump(instant);
    }

    fn adopt_place(&mut self, place: Place, shift: Span) {
        if place != *self.place()
            && let Ok(almanac) = Almanac::new(self.calendar().clone(), place)
        {
            self.adopt_almanac(almanac, shift);
        }
    }

    pub(crate) fn tick_as_follower(&mut self, steady_seconds: f64) {
        let Some(follower) = &mut self.follower else { return };
        let last_tick_seconds = std::mem::replace(&mut follower.last_tick_seconds, steady_seconds);
        let Some(lead) = &follower.lead else { return };
        let (now, settled_seconds) = (self.now.instant, lead.received_seconds + lead.slew_seconds);
        let end = if steady_seconds >= settled_seconds {
            lead.expected_at(steady_seconds)
        } else {
            let share =
                (steady_seconds - last_tick_seconds) / (settled_seconds - last_tick_seconds);
            now + (lead.expected_at(settled_seconds) - now).scaled(share)
        };
        let backwards = lead.course.backwards;
        if let Some(end) = self.reachable(end, backwards) {
            self.flowing = Flowing::Until(end);
        }
    }

    /// Plays one step of the journal, and tells whether there was one.
    pub(crate) fn step_as_follower(&mut self, hears_minutes: bool) -> bool {
        let Some(follower) = &mut self.follower else { return false };
        let Some(&Entry { at_micros, backwards, .. }) = follower.script.front() else {
            let place = follower.next_place.take();
            return place.map(|place| self.adopt_place(place, Span::ZERO)).is_some();
        };
        if let Some(at) = self.reachable(Instant(at_micros), backwards) {
            return self.step_toward(at, hears_minutes);
        }
        let entry = self.follower.as_mut().and_then(|follower| follower.script.pop_front());
        entry.map(|entry| self.act(entry.action)).is_some()
    }

    fn act(&mut self, action: Action) {
        match action {
            Action::Jump { to_micros } => self.jump(Instant(to_micros)),
            Action::Turn => {}
            // A script that runs on every peer has scheduled it here too, where it fires itself.
            Action::Fire(id) if self.alarms.get(&id).is_some() => {}
            Action::Fire(id) => self.enqueue(Event::AlarmFired(id.into())),
            Action::FinishFastForward { reached_target } => {
                self.enqueue(Event::FastForwardFinished { reached_target });
            }
            Action::Rezone { utc_offset, time_zone, shift_micros } => {
                self.adopt_place(self.rezoned(utc_offset, time_zone), Span(shift_micros));
            }
        }
    }

    /// `target`, if time must pass to get there and may pass that way. Too far is a jump.
    fn reachable(&mut self, target: Instant, backwards: bool) -> Option<Instant> {
        let target = self.clock().clamp(target);
        let ahead = if backwards { self.now.instant - target } else { target - self.now.instant };
        if ahead > self.almanac.day() * (3 * LONGEST_PASSAGE_DAYS) {
            self.jump(target);
            return None;
        }
        (ahead > Span::ZERO).then_some(target)
    }
}
