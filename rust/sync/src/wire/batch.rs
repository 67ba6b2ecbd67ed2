//! The journal's bytes: one batch of entries after another, each with its length before it.
//!
//! A batch names each alarm and each climate once, and gives each entry's time from the entry
//! before it. So a firing takes five or six bytes.

use std::collections::HashMap;
use std::sync::Arc;

use clock::{AlarmId, AlarmRule, Instant, LocalTime, SkyEvent, Span, SunEvent};
use serde::{Deserialize, Serialize};
use weather::Climate;

use super::settings::WirePlace;
use super::weather::{WireClimate, WireEdit, read_climates, write_climates};
use cycle::{Action, AlarmEdit, Event, LogEntry};
use weather::ClimateList;

#[derive(Default, Serialize, Deserialize)]
struct WireBatch {
    ids: Vec<String>,
    climates: Vec<WireClimate>,
    entries: Vec<WireEntry>,
}

#[derive(Serialize, Deserialize)]
struct WireEntry {
    after_micros: i64,
    backwards: bool,
    action: WireAction,
}

/// An `id` is an index into the batch's `ids`.
#[derive(Serialize, Deserialize)]
enum WireAction {
    Jump { to_micros: i64 },
    Turn,
    AlarmFired { id: usize },
    FastForwardFinished { reached_target: bool },
    Relocate { place: Box<WirePlace>, shift_micros: i64 },
    DayStarted(i64),
    SunRose,
    SunSet,
    Schedule { id: usize, rule: WireRule },
    Cancel { id: usize },
    CancelAll,
    FestivalStarted(String),
    EditWeather(Box<WireEdit>),
    AnnounceWeather,
}

#[derive(Serialize, Deserialize)]
enum WireRule {
    Once { instant_micros: i64 },
    At { local_micros: i64 },
    Every { first_micros: i64, period_micros: i64 },
    Daily { time_micros: i64 },
    Weekly { weekday: i64, time_micros: i64 },
    Yearly { month: i64, day: i64, time_micros: i64 },
    Solar { event: String, offset_micros: i64 },
    Monthly { day: i64, time_micros: i64 },
    Festival { name: String, time_micros: i64 },
    SunAltitude { microdegrees: i64, rising: bool },
    MoonPhase { moon: i64, phase_millionths: i64 },
}

pub(crate) fn encode_batch(entries: impl IntoIterator<Item = LogEntry>) -> Vec<u8> {
    let (mut batch, mut indices, mut before) = (WireBatch::default(), HashMap::new(), Instant(0));
    let mut climates = ClimateList::default();
    for LogEntry { at, backwards, action } in entries {
        let index_of = |id: AlarmId| {
            *indices.entry(id).or_insert_with_key(|id| {
                batch.ids.push(id.to_string());
                batch.ids.len() - 1
            })
        };
        if let Some(action) = WireAction::of(action, index_of, &mut climates) {
            let after_micros = (at - std::mem::replace(&mut before, at)).0;
            batch.entries.push(WireEntry { after_micros, backwards, action });
        }
    }
    batch.climates = write_climates(&climates);
    let bytes = postcard::to_stdvec(&batch).unwrap_or_default();
    postcard::to_stdvec(&bytes).unwrap_or_default()
}

/// The entries of the batch that `journal` starts with, and that batch's size. `Ok(None)` until the
/// whole batch has arrived.
pub(crate) fn decode_batch(journal: &[u8]) -> postcard::Result<Option<(Vec<LogEntry>, usize)>> {
    let (bytes, rest) = match postcard::take_from_bytes::<&[u8]>(journal) {
        Err(postcard::Error::DeserializeUnexpectedEnd) => return Ok(None),
        taken => taken?,
    };
    let batch: WireBatch = postcard::from_bytes(bytes)?;
    let climates = read_climates(batch.climates).ok_or(postcard::Error::DeserializeBadEncoding)?;
    let (ids, mut at): (Vec<AlarmId>, _) =
        (batch.ids.into_iter().map(Into::into).collect(), Instant(0));
    let entries = batch.entries.into_iter().map(|WireEntry { after_micros, backwards, action }| {
        at = at + Span(after_micros);
        Some(LogEntry { at, backwards, action: action.into_action(&ids, &climates)? })
    });
    let entries = entries.collect::<Option<_>>().ok_or(postcard::Error::DeserializeBadEncoding)?;
    Ok(Some((entries, journal.len() - rest.len())))
}

impl WireAction {
    /// `None` for an event that a client works out for itself, which no server records.
    fn of(
        action: Action,
        index_of: impl FnOnce(AlarmId) -> usize,
        climates: &mut ClimateList,
    ) -> Option<Self> {
        Some(match action {
            Action::Jump { to } => Self::Jump { to_micros: to.0 },
            Action::Turn => Self::Turn,
            Action::Relocate { place, moon, shift } => {
                Self::Relocate { place: WirePlace::new(*place, moon).into(), shift_micros: shift.0 }
            }
            Action::Emit(Event::AlarmFired(id)) => Self::AlarmFired { id: index_of(id) },
            Action::Emit(Event::FastForwardFinished { reached_target }) => {
                Self::FastForwardFinished { reached_target }
            }
            Action::Emit(Event::DayStarted(day_number)) => Self::DayStarted(day_number),
            Action::Emit(Event::SunRose) => Self::SunRose,
            Action::Emit(Event::SunSet) => Self::SunSet,
            Action::Emit(Event::FestivalStarted(name)) => Self::FestivalStarted(name.to_string()),
            Action::Emit(_) => return None,
            Action::EditAlarms(AlarmEdit::Schedule(id, rule)) => {
                Self::Schedule { id: index_of(id), rule: rule.into() }
            }
            Action::EditAlarms(AlarmEdit::Cancel(id)) => Self::Cancel { id: index_of(id) },
            Action::EditAlarms(AlarmEdit::CancelAll) => Self::CancelAll,
            Action::EditWeather(edit) => Self::EditWeather(WireEdit::of(&edit, climates).into()),
            Action::AnnounceWeather => Self::AnnounceWeather,
        })
    }

    fn into_action(self, ids: &[AlarmId], climates: &[Arc<Climate>]) -> Option<Action> {
        let named = |id: usize| ids.get(id).filter(|id| !id.is_empty()).cloned();
        Some(match self {
            Self::Jump { to_micros } => Action::Jump { to: Instant(to_micros) },
            Self::Turn => Action::Turn,
            Self::Relocate { place, shift_micros } => {
                let (place, moon) = place.into_settings();
                Action::Relocate { place: place.into(), moon, shift: Span(shift_micros) }
            }
            Self::AlarmFired { id } => Action::Emit(Event::AlarmFired(named(id)?)),
            Self::FastForwardFinished { reached_target } => {
                Action::Emit(Event::FastForwardFinished { reached_target })
            }
            Self::DayStarted(day_number) => Action::Emit(Event::DayStarted(day_number)),
            Self::FestivalStarted(name) => Action::Emit(Event::FestivalStarted(name.into())),
            Self::SunRose => Action::Emit(Event::SunRose),
            Self::SunSet => Action::Emit(Event::SunSet),
            Self::Schedule { id, rule } => {
                Action::EditAlarms(AlarmEdit::Schedule(named(id)?, rule.into_rule()?))
            }
            Self::Cancel { id } => Action::EditAlarms(AlarmEdit::Cancel(named(id)?)),
            Self::CancelAll => Action::EditAlarms(AlarmEdit::CancelAll),
            Self::EditWeather(edit) => Action::EditWeather(edit.into_edit(climates)?),
            Self::AnnounceWeather => Action::AnnounceWeather,
        })
    }
}

impl From<AlarmRule> for WireRule {
    fn from(rule: AlarmRule) -> Self {
        match rule {
            AlarmRule::Once(instant) => Self::Once { instant_micros: instant.0 },
            AlarmRule::At(local) => Self::At { local_micros: local.0 },
            AlarmRule::Every { first, period } => {
                Self::Every { first_micros: first.0, period_micros: period.0 }
            }
            AlarmRule::Daily { time } => Self::Daily { time_micros: time.0 },
            AlarmRule::Weekly { weekday, time } => Self::Weekly { weekday, time_micros: time.0 },
            AlarmRule::Yearly { month, day, time } => {
                Self::Yearly { month, day, time_micros: time.0 }
            }
            AlarmRule::Monthly { day, time } => Self::Monthly { day, time_micros: time.0 },
            AlarmRule::Festival { name, time } => {
                Self::Festival { name: name.to_string(), time_micros: time.0 }
            }
            AlarmRule::Sky { event: SkyEvent::SunAltitude { microdegrees, rising }, .. } => {
                Self::SunAltitude { microdegrees, rising }
            }
            AlarmRule::Sky { event: SkyEvent::MoonPhase { moon, phase_millionths }, .. } => {
                Self::MoonPhase { moon, phase_millionths }
            }
            AlarmRule::Sky { event: SkyEvent::Sun(event), offset } => {
                Self::Solar { event: event.name().to_owned(), offset_micros: offset.0 }
            }
        }
    }
}

impl WireRule {
    fn into_rule(self) -> Option<AlarmRule> {
        Some(match self {
            Self::Once { instant_micros } => AlarmRule::Once(Instant(instant_micros)),
            Self::At { local_micros } => AlarmRule::At(LocalTime(local_micros)),
            Self::Every { first_micros, period_micros } => {
                AlarmRule::Every { first: Instant(first_micros), period: Span(period_micros) }
            }
            Self::Daily { time_micros } => AlarmRule::Daily { time: Span(time_micros) },
            Self::Weekly { weekday, time_micros } => {
                AlarmRule::Weekly { weekday, time: Span(time_micros) }
            }
            Self::Yearly { month, day, time_micros } => {
                AlarmRule::Yearly { month, day, time: Span(time_micros) }
            }
            Self::Monthly { day, time_micros } => {
                AlarmRule::Monthly { day, time: Span(time_micros) }
            }
            Self::Festival { name, time_micros } => {
                AlarmRule::Festival { name: name.into(), time: Span(time_micros) }
            }
            Self::SunAltitude { microdegrees, rising } => {
                AlarmRule::at(SkyEvent::SunAltitude { microdegrees, rising })
            }
            Self::MoonPhase { moon, phase_millionths } => {
                AlarmRule::at(SkyEvent::MoonPhase { moon, phase_millionths })
            }
            Self::Solar { event, offset_micros } => AlarmRule::Sky {
                event: SkyEvent::Sun(SunEvent::from_name(&event).ok()?),
                offset: Span(offset_micros),
            },
        })
    }
}
