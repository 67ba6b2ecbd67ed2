//! The server's side: fills the journal and decides when a snapshot is worth sending.

use std::hash::{BuildHasher, RandomState};

use clock::{Held, Instant, Span};

use super::journal::Journal;
use super::snapshot::{Action, Course, Entry, Snapshot};
use crate::save::fingerprint;
use crate::{Cycle, Place};

const SHORTEST_GAP_SECONDS: f64 = 0.1;
/// News is repeated this soon in case it was lost, then at gaps that double up to a heartbeat.
const FIRST_REPEAT_SECONDS: f64 = 0.2;
const HEARTBEAT_SECONDS: f64 = 5.0;
/// How many real seconds' worth the clock may stray from what clients assume.
const MOST_STRAY_SECONDS: f64 = 0.25;

#[derive(Debug)]
pub(crate) struct Leader {
    session: u32,
    sequence: u64,
    journal: Journal,
    broadcast: Option<Broadcast>,
}

/// What every client was last told.
#[derive(Debug)]
struct Broadcast {
    steady_seconds: f64,
    repeat_after_seconds: f64,
    instant: Instant,
    /// Clients wait at its ends.
    stretch: Held<()>,
    course: Course,
    entry_count: u64,
}

impl Default for Leader {
    fn default() -> Self {
        let session = RandomState::new().hash_one(0) as u32;
        Self { session, sequence: 0, journal: Journal::default(), broadcast: None }
    }
}

impl Cycle {
    /// Notes something for clients, if there are any.
    pub(crate) fn record(&mut self, action: impl FnOnce() -> Action) {
        let Some(leader) = &mut self.leader else { return };
        let (at_micros, backwards) = (self.now.instant.0, self.backwards);
        leader.journal.push(Entry { at_micros, backwards, action: action() });
    }

    /// Notes a change of place. A tween makes one entry a snapshot, not one a frame.
    pub(crate) fn record_relocation(&mut self, place: &Place, shift: Span) {
        let Some(leader) = &mut self.leader else { return };
        match leader.journal.unsent_place(self.now.quiet_stretch()) {
            Some(unsent) if shift == Span::ZERO => unsent.clone_from(place),
            _ => self.record(|| Action::Relocate { place: place.clone(), shift_micros: shift.0 }),
        }
    }

    /// A snapshot for one client, such as one that has just joined.
    ///
    /// `time_scale` is the engine's seconds a real second: 0 while nothing ticks this cycle.
    pub fn sync_snapshot(&mut self, steady_seconds: f64, time_scale: f64) -> Vec<u8> {
        let (course, calendar) = (self.course(time_scale), fingerprint(self.calendar()));
        let leader = self.leader.get_or_insert_default();
        let entries = leader.journal.send(steady_seconds);
        leader.sequence += 1;
        let snapshot = Snapshot {
            session: leader.session,
            sequence: leader.sequence,
            calendar,
            instant_micros: self.now.instant.0,
            course,
            place: self.almanac.place().clone(),
            entry_count: leader.journal.entry_count,
            least_entry_count: leader.journal.least_entry_count,
            entries,
        };
        snapshot.encode()
    }

    /// A snapshot for every client, if they need one now. Ask after every tick.
    pub fn poll_sync_snapshot(&mut self, steady_seconds: f64, time_scale: f64) -> Option<Vec<u8>> {
        let course = self.course(time_scale);
        let repeat_after_seconds = self.due_broadcast(steady_seconds, course)?;
        let bytes = self.sync_snapshot(steady_seconds, time_scale);
        let leader = self.leader.as_mut()?;
        leader.journal.note_broadcast();
        leader.broadcast = Some(Broadcast {
            steady_seconds,
            repeat_after_seconds,
            instant: self.now.instant,
            stretch: self.now.quiet_stretch(),
            course,
            entry_count: leader.journal.entry_count,
        });
        Some(bytes)
    }

    /// Stops keeping the journal.
    pub fn stop_leading(&mut self) {
        self.leader = None;
    }

    /// If a broadcast is due, the real seconds after which to repeat it.
    fn due_broadcast(&self, steady_seconds: f64, course: Course) -> Option<f64> {
        let Some(Leader { broadcast: Some(last), journal, .. }) = self.leader.as_deref() else {
            return Some(FIRST_REPEAT_SECONDS);
        };
        let silence_seconds = steady_seconds - last.steady_seconds;
        let is_sooner_than = |seconds| (0.0..seconds).contains(&silence_seconds);
        if is_sooner_than(SHORTEST_GAP_SECONDS) {
            return None;
        }
        let assumed_seconds = last.course.rate * silence_seconds;
        let stray_seconds = (self.now.instant - last.instant).seconds() - assumed_seconds;
        let allowed_seconds =
            last.course.rate.abs() * MOST_STRAY_SECONDS + Span::MICROSECOND.seconds();
        let has_news = course != last.course
            || journal.entry_count != last.entry_count
            || !last.stretch.covers(self.now.instant)
            || stray_seconds.abs() > allowed_seconds;
        if has_news {
            return Some(FIRST_REPEAT_SECONDS);
        }
        let next_gap_seconds = (last.repeat_after_seconds * 2.0).min(HEARTBEAT_SECONDS);
        (!is_sooner_than(last.repeat_after_seconds)).then_some(next_gap_seconds)
    }

    fn course(&self, time_scale: f64) -> Course {
        let fast_forwarding = self.is_fast_forwarding();
        let keeps_real_time = self.follows_system_clock() || self.follower.is_some();
        let scale = if keeps_real_time && time_scale > 0.0 { 1.0 } else { time_scale };
        let rate = self.rate() * scale;
        Course {
            rate: if fast_forwarding || !rate.is_finite() { 0.0 } else { rate },
            backwards: self.backwards,
            fast_forwarding,
            flow: self.flow,
        }
    }
}
