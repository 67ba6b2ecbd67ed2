//! Checks a snapshot in full, then hands it to the follower.

use clock::{Cause, Instant, Refusal, Span};

use super::follower::{Follower, Lead};
use super::snapshot::{Action, Snapshot};
use crate::Cycle;
use crate::almanac::Almanac;
use crate::engine::Flowing;
use crate::save::fingerprint;

/// Jitter is evened out slowly, so that nobody sees it.
const JITTER_SLEW_SECONDS: f64 = 1.0;
/// A sleep is caught up with quickly, yet slowly enough to join a time-lapse's snapshots.
const CATCH_UP_SECONDS: f64 = 0.2;

impl Cycle {
    /// Follows the server that made `bytes`. A late or repeated snapshot is ignored.
    pub fn apply_sync_snapshot(
        &mut self,
        bytes: &[u8],
        steady_seconds: f64,
    ) -> Result<(), Refusal> {
        if !steady_seconds.is_finite() {
            return Err(Refusal::argument("steady_seconds", "a finite number", steady_seconds));
        }
        let refused =
            |why| Refusal::new(Cause::Data, format!("a sync snapshot was refused: {why}"));
        let snapshot = Snapshot::decode(bytes).map_err(refused)?;
        self.check_snapshot(&snapshot).map_err(refused)?;
        if self.follower.as_ref().is_some_and(|follower| follower.is_past(&snapshot)) {
            return Ok(());
        }
        self.spend_move()?;
        self.start_following();
        self.flowing = Flowing::No;
        self.flow = snapshot.course.flow;
        let known_entries = self.follower.as_ref().and_then(|it| it.known_entries(&snapshot));
        if known_entries.is_none() {
            self.join(&snapshot, steady_seconds);
        }
        let Snapshot { session, sequence, instant_micros, course, entry_count, entries, .. } =
            snapshot;
        let instant = Instant(instant_micros);
        let is_about =
            |other: Instant| (instant - other).abs().seconds() <= course.rate.abs() / 2.0;
        let mut slew_seconds = JITTER_SLEW_SECONDS;
        let follower = self.follower.get_or_insert_default();
        if !is_about(self.now.instant) {
            // A repeat of the same news must not put off the end of a catch-up.
            let repeated =
                follower.lead.as_ref().filter(|it| is_about(it.expected_at(steady_seconds)));
            let left_seconds = repeated.map(|lead| lead.settled_seconds() - steady_seconds);
            slew_seconds = left_seconds
                .filter(|left| (0.0..CATCH_UP_SECONDS).contains(left))
                .unwrap_or(CATCH_UP_SECONDS);
        }
        follower.script.extend(entries.into_iter().skip(known_entries.unwrap_or(usize::MAX)));
        follower.lead = Some(Lead {
            session,
            sequence,
            entry_count,
            instant,
            course,
            received_seconds: steady_seconds,
            slew_seconds,
        });
        Ok(())
    }

    fn check_snapshot(&self, snapshot: &Snapshot) -> Result<(), Refusal> {
        if snapshot.calendar != fingerprint(self.calendar()) {
            return Err(Refusal::new(Cause::Data, "the server has another calendar"));
        }
        if !snapshot.course.rate.is_finite() {
            return Err(Refusal::argument("rate", "a finite number", snapshot.course.rate));
        }
        snapshot.course.flow.check()?;
        snapshot.place.check()?;
        // The server's zone may reach a day further than this one.
        let is_near = |span: Span| span.abs() <= self.almanac.day() * 2;
        let in_range = |micros| is_near(Instant(micros) - self.clock().clamp(Instant(micros)));
        let mut is_sound = in_range(snapshot.instant_micros);
        for entry in &snapshot.entries {
            is_sound &= in_range(entry.at_micros);
            match &entry.action {
                Action::Jump { to_micros } => is_sound &= in_range(*to_micros),
                Action::Relocate { place, shift_micros } => {
                    place.check()?;
                    is_sound &= is_near(Span(*shift_micros));
                }
                _ => {}
            }
        }
        is_sound.then_some(()).ok_or_else(|| Refusal::new(Cause::Data, "a time is out of range"))
    }

    /// Starts afresh: the first snapshot, a new server, or an essential entry lost.
    fn join(&mut self, snapshot: &Snapshot, steady_seconds: f64) {
        let old_lead = self.follower.as_ref().and_then(|follower| follower.lead.as_ref());
        let former_session = old_lead.map(|it| it.session).filter(|it| *it != snapshot.session);
        self.stop_following();
        self.follower = Some(Box::new(Follower::joining(former_session, steady_seconds)));
        if let Ok(almanac) = Almanac::new(self.calendar().clone(), snapshot.place.clone()) {
            self.almanac = almanac;
        }
        self.jump(Instant(snapshot.instant_micros));
    }
}
