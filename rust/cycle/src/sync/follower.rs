//! The client's side: the entries still to replay, and a guess at where the server is by now.
//!
//! A client moves only in the same direction as the server. When it finds itself ahead, it waits.

use std::collections::VecDeque;

use clock::{Held, Instant, Span};

use super::shared_alarms::SharedAlarms;
use super::snapshot::{Course, Entry, Snapshot};

/// A small gap, from uneven network delay, is closed slowly so that nobody sees it.
const JITTER_SLEW_SECONDS: f64 = 1.0;
/// A large gap, as when a player sleeps, is closed quickly. This is still long enough to move
/// smoothly from one snapshot of a fast-forward to the next.
const CATCH_UP_SECONDS: f64 = 0.2;

/// Until the first snapshot comes, the clock stands still.
#[derive(Debug, Default)]
pub(crate) struct Follower {
    latest: Option<Received>,
    entries: VecDeque<Entry>,
    shared_alarms: SharedAlarms,
    /// The server before this one, whose last snapshots may still be on their way.
    former_session: Option<u32>,
    last_tick_seconds: f64,
}

/// What is kept of a snapshot.
#[derive(Debug)]
struct Received {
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
        self.latest.as_ref().map_or(0.0, |latest| latest.course.rate)
    }

    pub fn is_fast_forwarding(&self) -> bool {
        self.latest.as_ref().is_some_and(|latest| latest.course.fast_forwarding)
    }

    pub fn shared_alarms(&mut self) -> &mut SharedAlarms {
        &mut self.shared_alarms
    }

    /// Whether it has had this snapshot or a later one.
    pub fn is_past(&self, snapshot: &Snapshot) -> bool {
        self.former_session == Some(snapshot.session)
            || self.latest_from(snapshot).is_some_and(|it| it.sequence >= snapshot.sequence)
    }

    /// A fresh follower, if this one can't carry on: the snapshot is the first, or comes from a
    /// new server, or an essential entry was lost.
    pub fn rejoining(&self, snapshot: &Snapshot, steady_seconds: f64) -> Option<Self> {
        let session = self.latest.as_ref().map(|latest| latest.session);
        self.known_entries(snapshot).is_none().then(|| Self {
            former_session: session.filter(|session| *session != snapshot.session),
            last_tick_seconds: steady_seconds,
            ..Self::default()
        })
    }

    /// `now` is where the client's clock stands.
    pub fn receive(&mut self, snapshot: Snapshot, now: Instant, steady_seconds: f64) {
        let slew_seconds = self.slew_seconds(&snapshot, now, steady_seconds);
        let known_entries = self.known_entries(&snapshot).unwrap_or(usize::MAX);
        let Snapshot { session, sequence, instant, course, entry_count, entries, .. } = snapshot;
        self.entries.extend(entries.into_iter().skip(known_entries));
        self.latest = Some(Received {
            session,
            sequence,
            entry_count,
            instant,
            course,
            received_seconds: steady_seconds,
            slew_seconds,
        });
    }

    /// A guess at where this tick should end.
    pub fn tick(&mut self, now: Instant, steady_seconds: f64) -> Option<Instant> {
        if !steady_seconds.is_finite() {
            return None;
        }
        let last_tick_seconds = std::mem::replace(&mut self.last_tick_seconds, steady_seconds);
        let latest = self.latest.as_ref()?;
        let settled_seconds = latest.settled_seconds();
        if steady_seconds >= settled_seconds {
            return Some(latest.expected_at(steady_seconds));
        }
        let share = (steady_seconds - last_tick_seconds) / (settled_seconds - last_tick_seconds);
        Some(now + (latest.expected_at(settled_seconds) - now).scaled(share))
    }

    /// Limits a guess to `stretch`, unless the server has gone further. Also returns whether time
    /// runs backwards.
    pub fn limit_guess(&self, guess: Instant, stretch: Held<()>) -> Option<(Instant, bool)> {
        let Received { instant, course, .. } = *self.latest.as_ref()?;
        let end = if course.backwards {
            guess.max(instant.min(stretch.from))
        } else {
            guess.min(instant.max(stretch.until - Span::MICROSECOND))
        };
        Some((end, course.backwards))
    }

    pub fn next_entry(&self) -> Option<&Entry> {
        self.entries.front()
    }

    pub fn take_entry(&mut self) -> Option<Entry> {
        self.entries.pop_front()
    }

    /// The real time in which to close the gap to a snapshot.
    fn slew_seconds(&self, snapshot: &Snapshot, now: Instant, steady_seconds: f64) -> f64 {
        let is_near = |other: Instant| {
            (snapshot.instant - other).abs().seconds() <= snapshot.course.rate.abs() / 2.0
        };
        if is_near(now) {
            return JITTER_SLEW_SECONDS;
        }
        // A snapshot that says nothing new must not delay the end of a catch-up.
        let repeated = self.latest.as_ref().filter(|it| is_near(it.expected_at(steady_seconds)));
        let left_seconds = repeated.map(|latest| latest.settled_seconds() - steady_seconds);
        left_seconds.filter(|it| (0.0..CATCH_UP_SECONDS).contains(it)).unwrap_or(CATCH_UP_SECONDS)
    }

    /// How many of a snapshot's entries the client already has. `None` if it must join again.
    fn known_entries(&self, snapshot: &Snapshot) -> Option<usize> {
        let latest = self.latest_from(snapshot)?;
        let unknown =
            usize::try_from(snapshot.entry_count.checked_sub(latest.entry_count)?).ok()?;
        (latest.entry_count >= snapshot.least_entry_count)
            .then_some(snapshot.entries.len().saturating_sub(unknown))
    }

    /// The latest snapshot, if it came from the same run of the server.
    fn latest_from(&self, snapshot: &Snapshot) -> Option<&Received> {
        self.latest.as_ref().filter(|latest| latest.session == snapshot.session)
    }
}

impl Received {
    /// When the client should have caught up with this snapshot.
    fn settled_seconds(&self) -> f64 {
        self.received_seconds + self.slew_seconds
    }

    fn expected_at(&self, steady_seconds: f64) -> Instant {
        let Course { rate, backwards, .. } = self.course;
        // If the server is about to change direction, wait for the snapshot that says it has.
        let rate = if (rate < 0.0) == backwards { rate } else { 0.0 };
        self.instant + Span::from_seconds(rate * (steady_seconds - self.received_seconds))
    }
}
