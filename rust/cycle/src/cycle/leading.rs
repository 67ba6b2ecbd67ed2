//! A server's cycle: notes what clients can't work out, and makes snapshots for them.

use clock::{Refusal, Span};
use weather::Forecaster;

use super::Cycle;
use crate::almanac::Almanac;
use crate::messages::{Action, AlarmEdit, Course, Entry};
use crate::parts::time_source::TimeSource;
use crate::sync::{Leader, Present};
use crate::wire;

const UNSENT: &str = "the authority changed before this peer had sent all of its events, so the \
    others have missed some. Wait a moment after changing the time or the alarms.";

impl Cycle {
    /// On a one-way transport, a snapshot for one client, such as one that has just joined.
    ///
    /// `time_scale` is the engine's seconds per real second. Pass 0 while nothing ticks this cycle.
    pub fn sync_snapshot(&mut self, steady_seconds: f64, time_scale: f64) -> Vec<u8> {
        self.lead(steady_seconds, time_scale, Leader::welcome)
    }

    /// On a one-way transport, a snapshot for every client, if they need one now. Ask after every
    /// tick.
    pub fn poll_sync_snapshot(&mut self, steady_seconds: f64, time_scale: f64) -> Option<Vec<u8>> {
        self.lead(steady_seconds, time_scale, Leader::poll_broadcast)
    }

    /// Takes what [`Self::poll_sync_receipt`] gave on `peer`, which makes it a subscriber. Tells
    /// whether a snapshot has failed to reach that peer. Its contents are then sent again.
    pub fn take_sync_receipt(&mut self, peer: i32, bytes: &[u8]) -> Result<bool, Refusal> {
        let receipt = wire::decode_receipt(bytes)?;
        self.leader.get_or_insert_default().take_receipt(peer, receipt);
        Ok(receipt.reports_loss)
    }

    /// The peers that have sent receipts.
    pub fn subscribers(&self) -> Vec<i32> {
        self.leader.iter().flat_map(|leader| leader.subscribers()).collect()
    }

    /// The next snapshot for a subscriber. After every tick, ask until there is none.
    pub fn poll_subscriber(
        &mut self,
        peer: i32,
        steady_seconds: f64,
        time_scale: f64,
    ) -> Option<Vec<u8>> {
        self.leader.as_ref()?;
        self.lead(steady_seconds, time_scale, |leader, now| leader.poll_subscriber(peer, now))
    }

    /// Forgets a subscriber.
    pub fn unsubscribe(&mut self, peer: i32) {
        self.leader.iter_mut().for_each(|leader| leader.unsubscribe(peer));
        self.leader.take_if(|leader| leader.is_unused());
    }

    /// Forgets every client, and stops keeping the journal.
    pub fn stop_leading(&mut self) {
        self.leader = None;
    }

    /// Another peer has become the server. Alarms that this one shared are that peer's now.
    pub fn hand_over(&mut self) {
        let Some(leader) = self.leader.take() else { return };
        // A new server that has the alarms makes up for their firings.
        if leader.has_unsent(!self.sharing.alarms) {
            self.sync_fault = Some(UNSENT);
        }
        if self.sharing.alarms {
            self.cancel_all();
        }
    }

    pub(super) fn restart_leading(&mut self) {
        if self.leader.is_some() {
            self.lead(0.0, 0.0, Leader::restart);
        }
    }

    fn lead<T>(
        &mut self,
        steady_seconds: f64,
        time_scale: f64,
        work: impl FnOnce(&mut Leader, &Present) -> T,
    ) -> T {
        let present = Present {
            course: self.course(time_scale),
            almanac: self.position.almanac(),
            at: self.position.reached(),
            weather: self.weather_state.forecaster().map(Forecaster::plan),
            has_alarms: self.schedule.has_alarms(),
            alarms: &|| self.schedule.alarms(),
            message_bytes: self.sharing.message_bytes as usize,
            steady_seconds,
        };
        work(self.leader.get_or_insert_default(), &present)
    }

    /// Notes something for clients, if there are any.
    pub(super) fn record(&mut self, action: impl FnOnce() -> Action) {
        let Some(leader) = &mut self.leader else { return };
        let (at, backwards) = (self.position.instant(), self.passage.is_backwards());
        leader.record(Entry { at, backwards, action: action() });
    }

    pub(super) fn record_alarm_edit(&mut self, edit: impl FnOnce() -> AlarmEdit) {
        if self.sharing.alarms {
            self.record(|| Action::EditAlarms(edit()));
        }
    }

    pub(super) fn record_all_alarms(&mut self) {
        if self.sharing.alarms && self.leader.is_some() {
            for edit in AlarmEdit::whole_list(self.schedule.alarms()) {
                self.record(|| Action::EditAlarms(edit));
            }
        }
    }

    /// Notes a new place or moon. Unsent changes are merged, so a tween doesn't add an entry on
    /// every frame.
    pub(super) fn record_relocation(&mut self, to: &Almanac, shift: Span) {
        let Some(leader) = &mut self.leader else { return };
        let (from, place, moon) = (self.position.almanac(), to.place(), to.moon_settings());
        if (place, moon) == (from.place(), from.moon_settings()) {
            return;
        }
        let action = Action::Relocate { place: place.clone().into(), moon, shift };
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
            wind: self.clouds.wind,
            clouds: self.shared_clouds(),
            shares_alarms: self.sharing.alarms,
        }
    }
}
