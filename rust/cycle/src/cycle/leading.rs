//! A server's cycle: notes what clients can't work out, and makes snapshots for them.

use clock::Span;

use super::Cycle;
use crate::almanac::Almanac;
use crate::parts::time_source::TimeSource;
use crate::sync::{Action, Course, Entry};
use crate::wire;

impl Cycle {
    /// A snapshot for one client, such as one that has just joined.
    ///
    /// `time_scale` is the engine's seconds per real second. Pass 0 while nothing ticks this cycle.
    pub fn sync_snapshot(&mut self, steady_seconds: f64, time_scale: f64) -> Vec<u8> {
        let course = self.course(time_scale);
        let leader = self.leader.get_or_insert_default();
        wire::encode(leader.snapshot(
            self.position.almanac(),
            self.position.reached(),
            course,
            steady_seconds,
        ))
    }

    /// A snapshot for every client, if they need one now. Ask after every tick.
    pub fn poll_sync_snapshot(&mut self, steady_seconds: f64, time_scale: f64) -> Option<Vec<u8>> {
        let course = self.course(time_scale);
        let leader = self.leader.get_or_insert_default();
        leader
            .poll(self.position.almanac(), self.position.reached(), course, steady_seconds)
            .map(wire::encode)
    }

    /// Stops keeping the journal.
    pub fn stop_leading(&mut self) {
        self.leader = None;
    }

    /// Notes something for clients, if there are any.
    pub(super) fn record(&mut self, action: impl FnOnce() -> Action) {
        let Some(leader) = &mut self.leader else { return };
        let (at, backwards) = (self.position.instant(), self.passage.is_backwards());
        leader.record(Entry { at, backwards, action: action() });
    }

    /// Notes a new place or moon. Unsent changes are merged, so a tween doesn't add an entry on
    /// every frame.
    pub(super) fn record_relocation(&mut self, to: &Almanac, shift: Span) {
        let Some(leader) = &mut self.leader else { return };
        let (from, place, moon) = (self.position.almanac(), to.place(), to.moon_settings());
        if (place, moon) == (from.place(), from.moon_settings()) {
            return;
        }
        let action = Action::Relocate { place: place.clone(), moon, shift };
        match leader.unsent_relocation(self.position.reached().quiet_stretch()) {
            Some(unsent) if shift == Span::ZERO => *unsent = action,
            _ => self.record(|| action),
        }
    }

    fn course(&self, time_scale: f64) -> Course {
        let fast_forwarding = self.is_fast_forwarding();
        let keeps_real_time = !matches!(self.source, TimeSource::Free);
        let scale = if keeps_real_time && time_scale > 0.0 { 1.0 } else { time_scale };
        let rate = self.rate() * scale;
        Course {
            rate: if fast_forwarding || !rate.is_finite() { 0.0 } else { rate },
            backwards: self.passage.is_backwards(),
            fast_forwarding,
            flow: self.flow(),
            wind: self.weather.wind,
        }
    }
}
