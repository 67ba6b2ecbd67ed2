//! What a client has from its server since it joined, and what it should do next.

use std::collections::VecDeque;

use clock::{AlarmId, AlarmRule, Clock, Instant, Refusal};

use super::estimate::{Estimate, Report};
use super::inbox::Inbox;
use super::server_alarms::ServerAlarms;
use super::shared_alarms::SharedAlarms;
use crate::messages::{Progress, Snapshot, Status};
use cycle::{Action, LogEntry, Reading};

#[derive(Debug)]
pub(crate) struct Session {
    pub(super) shared_alarms: SharedAlarms,
    pub(super) server_alarms: ServerAlarms,
    /// Whether the client has only an excerpt of the server's plan for the weather.
    lacks_whole_weather: bool,
    id: u32,
    sequence: u64,
    joined_offset: u64,
    inbox: Inbox,
    /// The journal can't be read any further.
    is_damaged: bool,
    /// The report of the latest snapshot. The entries up to it may not all have arrived.
    newest: Report,
    /// The estimate from the latest snapshot whose entries have all arrived.
    estimate: Estimate,
    entries: VecDeque<LogEntry>,
    /// Whether the waiting entries are replayed at once, and not as the guess comes to them.
    replays_at_once: bool,
    /// The instant of the entry that was taken last.
    replayed: Instant,
    last_tick_seconds: f64,
}

impl Session {
    /// `None` if the snapshot lacks the settings.
    pub fn new(snapshot: &Snapshot, clock: &Clock, steady_seconds: f64) -> Option<Self> {
        let settings = snapshot.settings.as_ref()?;
        let report = Report {
            instant: snapshot.instant,
            status: settings.status,
            confirms_minutes: settings.confirms_minutes,
            minute: clock.shape().minute(),
            end_offset: snapshot.kept.end,
            received_seconds: steady_seconds,
        };
        Some(Self {
            shared_alarms: SharedAlarms::default(),
            server_alarms: ServerAlarms::at_join(
                settings.has_alarms || !settings.status.shares_alarms,
            ),
            lacks_whole_weather: settings.weather.as_ref().is_some_and(|it| !it.is_whole),
            id: snapshot.session,
            sequence: snapshot.sequence,
            joined_offset: snapshot.kept.end,
            inbox: Inbox::starting_at(snapshot.kept.end),
            is_damaged: false,
            newest: report,
            estimate: Estimate::new(report, None, snapshot.instant, steady_seconds),
            entries: VecDeque::new(),
            replays_at_once: false,
            replayed: snapshot.instant,
            last_tick_seconds: steady_seconds,
        })
    }

    pub fn id(&self) -> u32 {
        self.id
    }

    pub fn status(&self) -> Status {
        self.newest.status
    }

    /// The server's instant in its latest snapshot.
    pub fn server_instant(&self) -> Instant {
        self.newest.instant
    }

    /// Every entry before this instant has been taken.
    pub fn confirmed(&self) -> Instant {
        let report = self.report().filter(|_| self.entries.is_empty());
        report.map_or(self.replayed, |report| report.instant)
    }

    pub fn progress(&self) -> Progress {
        let received_offset = self.inbox.received_offset();
        Progress { session: self.id, joined_offset: self.joined_offset, received_offset }
    }

    /// Whether the server has entries that have not arrived yet.
    pub fn is_behind(&self) -> bool {
        self.inbox.received_offset() < self.newest.end_offset
    }

    /// The copy of the server's alarms, in the order of scheduling.
    pub fn server_alarms(&self) -> Vec<(AlarmId, AlarmRule)> {
        self.server_alarms.list()
    }

    pub fn lacks_alarms(&self) -> bool {
        self.status().shares_alarms && !self.server_alarms.has_arrived()
    }

    pub fn lacks_whole_weather(&self) -> bool {
        self.lacks_whole_weather
    }

    pub fn note_whole_weather(&mut self) {
        self.lacks_whole_weather = false;
    }

    /// Whether it still lacks entries, alarms or weather that the server has.
    pub fn is_waiting(&self) -> bool {
        self.is_behind() || self.lacks_alarms() || self.lacks_whole_weather()
    }

    pub fn has_fallen_behind(&self, snapshot: &Snapshot) -> bool {
        let is_dropped = snapshot.kept.start > self.inbox.received_offset();
        snapshot.sequence > self.sequence && (is_dropped || self.is_damaged)
    }

    pub fn is_after_loss(&self, snapshot: &Snapshot) -> bool {
        snapshot.sequence.saturating_sub(self.sequence) > 1
    }

    /// Takes in a snapshot. If a newer one has come already, only its parts of the journal are used.
    pub fn receive(
        &mut self,
        Snapshot { sequence, instant, kept, settings, parts, .. }: Snapshot,
        knows_settings: bool,
        now: Reading,
        steady_seconds: f64,
    ) -> Result<(), Refusal> {
        if self.is_damaged {
            return Ok(());
        }
        let entries = self.inbox.receive(parts, now.almanac().clock());
        self.is_damaged = entries.is_err();
        let entries = entries?;
        let is_new = sequence > self.sequence && knows_settings;
        self.sequence = self.sequence.max(sequence);
        if is_new {
            let status = settings.map_or(self.newest.status, |settings| settings.status);
            let (end_offset, received_seconds) = (kept.end, steady_seconds);
            self.newest = Report { instant, status, end_offset, received_seconds, ..self.newest };
        }
        let is_whole = self.newest.end_offset == self.inbox.received_offset();
        if is_whole && (is_new || self.report().is_none()) {
            self.estimate =
                Estimate::new(self.newest, Some(&self.estimate), now.instant(), steady_seconds);
        }
        self.replays_at_once &= !self.entries.is_empty();
        // After one of these, later instants can't be compared with earlier ones.
        self.replays_at_once |= entries.iter().any(|entry| {
            matches!(entry.action, Action::Jump { .. } | Action::Turn | Action::Relocate { .. })
        });
        self.entries.extend(entries);
        Ok(())
    }

    /// A guess at where this tick should end.
    pub fn tick(&mut self, now: Instant, steady_seconds: f64) -> Option<Instant> {
        if !steady_seconds.is_finite() {
            return None;
        }
        let last_tick_seconds = std::mem::replace(&mut self.last_tick_seconds, steady_seconds);
        self.report().map(|_| self.estimate.tick_end(now, last_tick_seconds, steady_seconds))
    }

    /// The part of a guess that may be passed, and whether time runs backwards.
    pub fn limit_guess(&self, guess: Instant, now: Reading) -> Option<(Instant, bool)> {
        self.report().map(|report| (report.limit_guess(guess, now), report.status.motion.backwards))
    }

    /// The server's instant, if it stands still in a minute that the client has left behind.
    pub fn overtaken_instant(&self, now: Reading) -> Option<Instant> {
        self.report().filter(|report| report.is_overtaken(now)).map(|report| report.instant)
    }

    /// The server's instant, if it stands still there and the client has not come that far.
    pub fn standing_instant(&self, now: Instant) -> Option<Instant> {
        let report = self.report().filter(|it| it.stands_still() && it.is_before(now, it.instant));
        report.map(|report| report.instant)
    }

    /// The next entry, unless a delayed clock has not come to it by the end of this tick.
    pub fn due_entry(&self, now: Instant, guess: Option<Instant>) -> Option<&LogEntry> {
        let entry = self.entries.front()?;
        let delayed = self.report().filter(|it| it.is_delayed() && !self.replays_at_once);
        let is_early = delayed.is_some_and(|report| {
            let reached = [Some(now), guess, Some(report.expected_at(report.received_seconds))];
            reached.into_iter().flatten().all(|instant| report.is_before(instant, entry.at))
        });
        (!is_early).then_some(entry)
    }

    pub fn take_entry(&mut self) -> Option<LogEntry> {
        let entry = self.entries.pop_front()?;
        self.replayed = entry.at;
        Some(entry)
    }

    /// Notes that the entry that was taken last has moved the clock to this instant.
    pub fn note_replayed_move(&mut self, to: Instant) {
        self.shared_alarms.note_jump(to - std::mem::replace(&mut self.replayed, to));
    }

    pub fn replay_at_once(&mut self) {
        self.replays_at_once = true;
    }

    /// The report to guess from. There is none while the entries that have arrived go beyond it.
    fn report(&self) -> Option<&Report> {
        let report = &self.estimate.report;
        (report.end_offset == self.inbox.received_offset() && !self.is_damaged).then_some(report)
    }
}
