//! One run of numbered snapshots, and the journal's bytes that they carry.

use std::ops::Range;
use std::sync::Arc;

use clock::{AlarmId, AlarmRule};
use weather::{Edit, Plan};

use super::backlog::Backlog;
use crate::almanac::Almanac;
use crate::fingerprint::fingerprint;
use crate::messages::{
    Action, AlarmEdit, Course, Entry, Part, Settings, Snapshot, WeatherExcerpt, random_id,
};
use crate::moment::Moment;
use crate::wire;

/// A client can't replay a batch until all of it has arrived.
pub(super) const BATCH_ENTRIES: usize = 1 << 15;
/// The weather can fill a small message by itself, and the journal must still get through.
const LEAST_ROOM_BYTES: usize = 128;

/// The server at this moment.
pub(crate) struct Present<'a> {
    pub almanac: &'a Almanac,
    pub at: &'a Moment,
    pub course: Course,
    pub weather: Option<&'a Plan>,
    pub has_alarms: bool,
    pub alarms: &'a dyn Fn() -> Vec<(AlarmId, AlarmRule)>,
    pub message_bytes: usize,
    pub steady_seconds: f64,
}

#[derive(Debug)]
pub(super) struct Stream {
    pub backlog: Backlog,
    session: u32,
    sequence: u64,
    /// Whether a client may have joined without all the alarms, or without the whole weather.
    has_left_out_alarms: bool,
    has_left_out_weather: bool,
}

impl Default for Stream {
    fn default() -> Self {
        Self {
            backlog: Backlog::default(),
            session: random_id(),
            sequence: 0,
            has_left_out_alarms: false,
            has_left_out_weather: false,
        }
    }
}

impl Present<'_> {
    pub(super) fn settings(&self, confirms_minutes: bool) -> Settings {
        Settings {
            calendar: fingerprint(self.almanac.calendar()),
            course: self.course,
            place: self.almanac.place().clone(),
            moon: self.almanac.moon_settings(),
            confirms_minutes,
            has_alarms: self.has_alarms,
            weather: self.weather.map(|plan| WeatherExcerpt {
                plan: plan.excerpt(self.at.instant, self.almanac.day()),
                is_whole: plan.is_own_excerpt(),
            }),
        }
    }
}

impl Stream {
    pub fn session(&self) -> u32 {
        self.session
    }

    pub fn batch_of(entries: impl IntoIterator<Item = Entry>) -> Arc<[u8]> {
        wire::encode_batch(entries).into()
    }

    /// Whether a client that has joined needs more than it had from the settings.
    pub fn has_lists(&self, present: &Present) -> bool {
        self.has_left_out_alarms && present.course.shares_alarms
            || self.has_left_out_weather && present.weather.is_some()
    }

    /// Adds what a client that has just joined lacks: the weather's whole plan, and all the alarms if
    /// `lists_alarms`.
    pub fn add_lists(&mut self, present: &Present, lists_alarms: bool) {
        let (at, backwards) = (present.at.instant, present.course.backwards);
        let weather =
            present.weather.filter(|_| self.has_left_out_weather).into_iter().flat_map(|plan| {
                [Action::EditWeather(Edit::Replace(plan.clone().into())), Action::AnnounceWeather]
            });
        let alarms = (lists_alarms && self.has_left_out_alarms)
            .then(|| AlarmEdit::whole_list((present.alarms)()));
        let actions = weather.chain(alarms.into_iter().flatten().map(Action::EditAlarms));
        let mut entries = actions.map(|action| Entry { at, backwards, action }).peekable();
        let mut batches = Vec::new();
        while entries.peek().is_some() {
            batches.push(Self::batch_of(entries.by_ref().take(BATCH_ENTRIES)));
        }
        self.backlog.allow_extra(batches.iter().map(|batch| batch.len() as u64).sum());
        batches.into_iter().for_each(|batch| self.backlog.push(batch));
    }

    /// The next snapshot. `pick` is given the bytes of room that are left, and chooses the offsets
    /// to send. Each range takes [`wire::PART_OVERHEAD_BYTES`] besides its length.
    pub fn snapshot(
        &mut self,
        present: &Present,
        settings: Option<Settings>,
        pick: impl FnOnce(usize) -> Vec<Range<u64>>,
    ) -> Vec<u8> {
        self.sequence += 1;
        if let Some(Settings { has_alarms, weather, .. }) = &settings {
            self.has_left_out_alarms |= *has_alarms;
            self.has_left_out_weather |= weather.as_ref().is_some_and(|it| !it.is_whole);
        }
        let mut snapshot = Snapshot {
            session: self.session,
            sequence: self.sequence,
            instant: present.at.instant,
            kept: self.backlog.kept(),
            settings,
            parts: Vec::new(),
        };
        let header_bytes = wire::encode_snapshot(snapshot.clone()).len();
        let ranges = pick(present.message_bytes.saturating_sub(header_bytes).max(LEAST_ROOM_BYTES));
        let part =
            |range: Range<u64>| Part { offset: range.start, bytes: self.backlog.read(range) };
        snapshot.parts = ranges.into_iter().filter(|it| !it.is_empty()).map(part).collect();
        wire::encode_snapshot(snapshot)
    }
}
