//! The server's side: keeps the journal and decides when a snapshot is worth sending.

use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};

use clock::Instant;

use super::snapshot::{Action, Course, Entry, Snapshot};
use crate::Cycle;
use crate::save::fingerprint;

const HEARTBEAT_SECONDS: f64 = 5.0;
const SHORTEST_GAP_SECONDS: f64 = 0.1;
/// How many real seconds' worth the clock may stray from what clients assume.
const MOST_STRAY_SECONDS: f64 = 0.25;
/// Entries are repeated for so long, and up to so many, in case the transport loses a snapshot.
const REPEAT_SECONDS: f64 = 3.5 * HEARTBEAT_SECONDS;
const MOST_REPEATED_ENTRIES: usize = 32;
/// Bounds the journal of a game that has stopped asking for snapshots.
const MOST_ENTRIES: usize = 1 << 17;

#[derive(Debug)]
pub(crate) struct Leader {
    session: u32,
    sequence: u64,
    entry_count: u64,
    /// Each with the time of the first snapshot that held it.
    journal: VecDeque<(Entry, Option<f64>)>,
    broadcast: Option<Broadcast>,
}

/// What every client was last told.
#[derive(Debug)]
struct Broadcast {
    steady_seconds: f64,
    instant: Instant,
    course: Course,
    entry_count: u64,
}

impl Default for Leader {
    fn default() -> Self {
        let session = RandomState::new().hash_one(0) as u32;
        Self { session, sequence: 0, entry_count: 0, journal: VecDeque::new(), broadcast: None }
    }
}

impl Leader {
    fn prune(&mut self, steady_seconds: f64) {
        let told = self.broadcast.as_ref().map_or(0, |broadcast| broadcast.entry_count);
        let kept = MOST_REPEATED_ENTRIES.max((self.entry_count - told) as usize);
        self.journal.drain(..self.journal.len().saturating_sub(kept));
        self.journal.retain_mut(|(_, first_sent)| {
            steady_seconds - *first_sent.get_or_insert(steady_seconds) < REPEAT_SECONDS
        });
    }
}

impl Cycle {
    /// Notes something for clients, if there are any.
    pub(crate) fn record(&mut self, action: impl FnOnce() -> Action) {
        let Some(leader) = &mut self.leader else { return };
        if leader.journal.len() == MOST_ENTRIES {
            leader.journal.pop_front();
        }
        let (at_micros, backwards) = (self.now.instant.0, self.backwards);
        leader.journal.push_back((Entry { at_micros, backwards, action: action() }, None));
        leader.entry_count += 1;
    }

    /// A snapshot for one client, such as one that has just joined.
    ///
    /// `time_scale` is the engine's seconds a real second: 0 while nothing ticks this cycle.
    pub fn sync_snapshot(&mut self, steady_seconds: f64, time_scale: f64) -> Vec<u8> {
        let (course, calendar) = (self.course(time_scale), fingerprint(self.calendar()));
        let leader = self.leader.get_or_insert_default();
        leader.prune(steady_seconds);
        leader.sequence += 1;
        let snapshot = Snapshot {
            session: leader.session,
            sequence: leader.sequence,
            calendar,
            instant_micros: self.now.instant.0,
            course,
            entry_count: leader.entry_count,
            entries: leader.journal.iter().map(|(entry, _)| entry.clone()).collect(),
        };
        snapshot.encode()
    }

    /// A snapshot for every client, if they need one now.
    pub fn poll_sync_snapshot(&mut self, steady_seconds: f64, time_scale: f64) -> Option<Vec<u8>> {
        if !self.is_broadcast_due(steady_seconds, time_scale) {
            return None;
        }
        let bytes = self.sync_snapshot(steady_seconds, time_scale);
        let (instant, course) = (self.now.instant, self.course(time_scale));
        let leader = self.leader.as_mut()?;
        let entry_count = leader.entry_count;
        leader.broadcast = Some(Broadcast { steady_seconds, instant, course, entry_count });
        Some(bytes)
    }

    /// Stops keeping the journal.
    pub fn stop_leading(&mut self) {
        self.leader = None;
    }

    fn is_broadcast_due(&self, steady_seconds: f64, time_scale: f64) -> bool {
        let Some(leader) = &self.leader else { return true };
        let Some(last) = &leader.broadcast else { return true };
        let silence_seconds = steady_seconds - last.steady_seconds;
        let assumed_seconds = last.course.rate * silence_seconds;
        let stray_seconds = (self.now.instant - last.instant).seconds() - assumed_seconds;
        silence_seconds >= SHORTEST_GAP_SECONDS
            && (silence_seconds >= HEARTBEAT_SECONDS
                || leader.entry_count != last.entry_count
                || stray_seconds.abs() > last.course.rate.abs() * MOST_STRAY_SECONDS
                || self.course(time_scale) != last.course)
    }

    fn course(&self, time_scale: f64) -> Course {
        let fast_forwarding = self.is_fast_forwarding();
        let keeps_real_time = self.follows_system_clock() || self.follower.is_some();
        let scale = if keeps_real_time && time_scale > 0.0 { 1.0 } else { time_scale };
        Course {
            rate: if fast_forwarding { 0.0 } else { self.rate() * scale },
            backwards: self.backwards,
            fast_forwarding,
            flow: self.flow,
            place: self.place().clone(),
        }
    }
}
