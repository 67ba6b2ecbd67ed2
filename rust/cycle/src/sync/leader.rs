//! The server's side: fills the journal and decides when a snapshot is worth sending.

use std::hash::{BuildHasher, RandomState};

use clock::{Held, Instant, Span};

use super::journal::Journal;
use super::snapshot::{Action, Course, Entry, Snapshot};
use crate::almanac::Almanac;
use crate::fingerprint::fingerprint;
use crate::moment::Moment;

const SHORTEST_GAP_SECONDS: f64 = 0.1;
/// A change is sent again this soon, in case it was lost. The gap then doubles each time, up to
/// `HEARTBEAT_SECONDS`.
const FIRST_REPEAT_SECONDS: f64 = 0.2;
const HEARTBEAT_SECONDS: f64 = 5.0;
/// How far the clock may differ from what clients assume, in real seconds at the assumed rate.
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
    /// Clients don't run past either end of this period until a new snapshot comes.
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

impl Leader {
    pub fn record(&mut self, entry: Entry) {
        self.journal.push(entry);
    }

    /// A change of place that a newer one may still replace.
    pub fn unsent_relocation(&mut self, stretch: Held<()>) -> Option<&mut Action> {
        self.journal.unsent_relocation(stretch)
    }

    pub fn snapshot(
        &mut self,
        almanac: &Almanac,
        at: &Moment,
        course: Course,
        steady_seconds: f64,
    ) -> Snapshot {
        let entries = self.journal.send(steady_seconds);
        self.sequence += 1;
        Snapshot {
            session: self.session,
            sequence: self.sequence,
            calendar: fingerprint(almanac.calendar()),
            instant: at.instant,
            course,
            place: almanac.place().clone(),
            moon: almanac.moon_settings(),
            entry_count: self.journal.entry_count,
            least_entry_count: self.journal.least_entry_count,
            entries,
        }
    }

    /// A snapshot for every client, if they need one now.
    pub fn poll(
        &mut self,
        almanac: &Almanac,
        at: &Moment,
        course: Course,
        steady_seconds: f64,
    ) -> Option<Snapshot> {
        let repeat_after_seconds = self.due_broadcast(at.instant, course, steady_seconds)?;
        let snapshot = self.snapshot(almanac, at, course, steady_seconds);
        self.journal.note_broadcast();
        self.broadcast = Some(Broadcast {
            steady_seconds,
            repeat_after_seconds,
            instant: at.instant,
            stretch: at.quiet_stretch(),
            course,
            entry_count: self.journal.entry_count,
        });
        Some(snapshot)
    }

    /// If a broadcast is due, the real seconds after which to repeat it.
    fn due_broadcast(&self, now: Instant, course: Course, steady_seconds: f64) -> Option<f64> {
        let Some(last) = &self.broadcast else {
            return Some(FIRST_REPEAT_SECONDS);
        };
        let silence_seconds = steady_seconds - last.steady_seconds;
        let is_sooner_than = |seconds| (0.0..seconds).contains(&silence_seconds);
        if is_sooner_than(SHORTEST_GAP_SECONDS) {
            return None;
        }
        let assumed_seconds = last.course.rate * silence_seconds;
        let stray_seconds = (now - last.instant).seconds() - assumed_seconds;
        let allowed_seconds =
            last.course.rate.abs() * MOST_STRAY_SECONDS + Span::MICROSECOND.seconds();
        let has_news = course != last.course
            || self.journal.entry_count != last.entry_count
            || !last.stretch.covers(now)
            || stray_seconds.abs() > allowed_seconds;
        if has_news {
            return Some(FIRST_REPEAT_SECONDS);
        }
        let next_gap_seconds = (last.repeat_after_seconds * 2.0).min(HEARTBEAT_SECONDS);
        (!is_sooner_than(last.repeat_after_seconds)).then_some(next_gap_seconds)
    }
}
