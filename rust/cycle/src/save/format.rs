//! The saved state. Players' saves hold it, so nothing here may change its meaning.
//!
//! It has no nulls, and all keys are strings. Some of Godot's formats would drop or change others.

use std::collections::BTreeSet;

use clock::{AlarmRule, Instant, LocalTime, Refusal, SkyEvent, Span, SunEvent};
use serde::{Deserialize, Serialize};

use super::calendar::CalendarRules;
use super::number::{ExactFloat, SmallInt, WideInt};
use super::weather::SavedWeather;
use crate::alarm_check::check_alarm_rule;
use crate::event::Event;

pub const VERSION: i64 = 2;

/// The part that every version has.
#[derive(Deserialize)]
pub struct Header {
    pub version: SmallInt,
}

/// What versions 1 and 2 have in common.
#[derive(Serialize, Deserialize)]
pub struct State {
    pub version: SmallInt,
    pub calendar: String,
    pub instant_micros: WideInt,
    pub alarms: Vec<Alarm>,
    pub fast_forward: SavedFastForward,
    #[serde(rename = "owed")]
    pub deferred: Vec<SavedEvent>,
}

/// The rest of version 2, apart from the settings.
#[derive(Serialize, Deserialize)]
pub struct Version2 {
    /// Whether no time has passed yet.
    pub new_game: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub calendar_rules: Option<CalendarRules>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub weather: Option<SavedWeather>,
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "a Dictionary with an id and a rule")]
pub struct Alarm {
    pub id: String,
    pub rule: Rule,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rule {
    In { instant_micros: WideInt },
    At { local_micros: WideInt },
    Every { first_micros: WideInt, period_micros: WideInt },
    Daily { time_micros: WideInt },
    Weekly { weekday: SmallInt, time_micros: WideInt },
    Yearly { month: SmallInt, day: SmallInt, time_micros: WideInt },
    Solar { event: String, offset_micros: WideInt },
    Monthly { day: SmallInt, time_micros: WideInt },
    Festival { name: String, time_micros: WideInt },
    SunAltitude { microdegrees: WideInt, rising: bool },
    MoonPhase { moon: SmallInt, phase_millionths: SmallInt },
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SavedFastForward {
    None,
    Running {
        target_micros: WideInt,
        rate: ExactFloat,
        ignores_pause: bool,
        ignored_holds: BTreeSet<String>,
    },
}

/// A passage event of the saved instant that its handlers had not had yet.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SavedEvent {
    DayStarted(SmallInt),
    SunRose,
    SunSet,
    AlarmFired(String),
    FestivalStarted(String),
}

impl SavedEvent {
    pub fn of(event: &Event) -> Option<Self> {
        Some(match event {
            Event::DayStarted(day_number) => Self::DayStarted(SmallInt(*day_number)),
            Event::SunRose => Self::SunRose,
            Event::SunSet => Self::SunSet,
            Event::AlarmFired(id) => Self::AlarmFired(id.to_string()),
            Event::FestivalStarted(name) => Self::FestivalStarted(name.to_string()),
            _ => return None,
        })
    }
}

impl From<SavedEvent> for Event {
    fn from(deferred: SavedEvent) -> Self {
        match deferred {
            SavedEvent::DayStarted(SmallInt(day_number)) => Self::DayStarted(day_number),
            SavedEvent::SunRose => Self::SunRose,
            SavedEvent::SunSet => Self::SunSet,
            SavedEvent::AlarmFired(id) => Self::AlarmFired(id.into()),
            SavedEvent::FestivalStarted(name) => Self::FestivalStarted(name.into()),
        }
    }
}

impl From<AlarmRule> for Rule {
    fn from(rule: AlarmRule) -> Self {
        match rule {
            AlarmRule::Once(instant) => Self::In { instant_micros: WideInt(instant.0) },
            AlarmRule::At(local) => Self::At { local_micros: WideInt(local.0) },
            AlarmRule::Every { first, period } => {
                Self::Every { first_micros: WideInt(first.0), period_micros: WideInt(period.0) }
            }
            AlarmRule::Daily { time } => Self::Daily { time_micros: WideInt(time.0) },
            AlarmRule::Weekly { weekday, time } => {
                Self::Weekly { weekday: SmallInt(weekday), time_micros: WideInt(time.0) }
            }
            AlarmRule::Yearly { month, day, time } => Self::Yearly {
                month: SmallInt(month),
                day: SmallInt(day),
                time_micros: WideInt(time.0),
            },
            AlarmRule::Monthly { day, time } => {
                Self::Monthly { day: SmallInt(day), time_micros: WideInt(time.0) }
            }
            AlarmRule::Festival { name, time } => {
                Self::Festival { name: name.to_string(), time_micros: WideInt(time.0) }
            }
            AlarmRule::Sky { event: SkyEvent::SunAltitude { microdegrees, rising }, .. } => {
                Self::SunAltitude { microdegrees: WideInt(microdegrees), rising }
            }
            AlarmRule::Sky { event: SkyEvent::MoonPhase { moon, phase_millionths }, .. } => {
                Self::MoonPhase {
                    moon: SmallInt(moon),
                    phase_millionths: SmallInt(phase_millionths),
                }
            }
            AlarmRule::Sky { event: SkyEvent::Sun(event), offset } => {
                Self::Solar { event: event.name().to_owned(), offset_micros: WideInt(offset.0) }
            }
        }
    }
}

impl Rule {
    pub fn check(self) -> Result<AlarmRule, Refusal> {
        check_alarm_rule(match self {
            Self::In { instant_micros } => AlarmRule::Once(Instant(instant_micros.0)),
            Self::At { local_micros } => AlarmRule::At(LocalTime(local_micros.0)),
            Self::Every { first_micros, period_micros } => {
                AlarmRule::Every { first: Instant(first_micros.0), period: Span(period_micros.0) }
            }
            Self::Daily { time_micros } => AlarmRule::Daily { time: Span(time_micros.0) },
            Self::Weekly { weekday, time_micros } => {
                AlarmRule::Weekly { weekday: weekday.0, time: Span(time_micros.0) }
            }
            Self::Yearly { month, day, time_micros } => {
                AlarmRule::Yearly { month: month.0, day: day.0, time: Span(time_micros.0) }
            }
            Self::Monthly { day, time_micros } => {
                AlarmRule::Monthly { day: day.0, time: Span(time_micros.0) }
            }
            Self::Festival { name, time_micros } => {
                AlarmRule::Festival { name: name.into(), time: Span(time_micros.0) }
            }
            Self::SunAltitude { microdegrees: WideInt(microdegrees), rising } => {
                AlarmRule::at(SkyEvent::SunAltitude { microdegrees, rising })
            }
            Self::MoonPhase {
                moon: SmallInt(moon),
                phase_millionths: SmallInt(phase_millionths),
            } => AlarmRule::at(SkyEvent::MoonPhase { moon, phase_millionths }),
            Self::Solar { event, offset_micros } => AlarmRule::Sky {
                event: SkyEvent::Sun(SunEvent::from_name(&event)?),
                offset: Span(offset_micros.0),
            },
        })
    }
}
