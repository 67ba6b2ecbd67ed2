//! What a state says about its calendar, so that it can be opened under another.

use clock::{Calendar, CalendarSpec, LeapRule, MoonSpec, Refusal};
use serde::{Deserialize, Serialize};

use super::number::{ExactFloat, SmallInt};
use crate::fingerprint::calendar_fingerprint;

/// All that gives an instant its date, and the names of what alarms refer to by number.
#[derive(Serialize, Deserialize)]
#[serde(expecting = "a Dictionary with month_lengths and the other rules of a calendar")]
pub struct CalendarRules {
    month_lengths: Vec<SmallInt>,
    month_names: Vec<String>,
    weekday_names: Vec<String>,
    leap_every_years: SmallInt,
    leap_skip_every_years: SmallInt,
    leap_keep_every_years: SmallInt,
    leap_month: SmallInt,
    leap_year_offset: SmallInt,
    hours_per_day: SmallInt,
    minutes_per_hour: SmallInt,
    seconds_per_minute: SmallInt,
    lunar_period_days: ExactFloat,
    moons: Vec<SavedMoon>,
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "a Dictionary with name and period_days")]
struct SavedMoon {
    name: String,
    period_days: ExactFloat,
}

/// The value of a state's `calendar`.
pub fn name_of(calendar: &Calendar) -> String {
    match calendar_fingerprint(calendar) {
        None => "gregorian".to_owned(),
        Some(fingerprint) => format!("custom-{fingerprint:08x}"),
    }
}

impl CalendarRules {
    /// `None` for the Gregorian calendar.
    pub fn of(calendar: &Calendar) -> Option<Self> {
        let spec = calendar.invented()?.spec();
        let moon = |it: &MoonSpec| SavedMoon {
            name: it.name.clone(),
            period_days: ExactFloat(it.period_days),
        };
        Some(Self {
            month_lengths: spec.month_lengths.iter().copied().map(SmallInt).collect(),
            month_names: spec.month_names.clone(),
            weekday_names: spec.weekday_names.clone(),
            leap_every_years: SmallInt(spec.leap.every_years),
            leap_skip_every_years: SmallInt(spec.leap.skip_every_years),
            leap_keep_every_years: SmallInt(spec.leap.keep_every_years),
            leap_month: SmallInt(spec.leap.month),
            leap_year_offset: SmallInt(spec.leap.year_offset),
            hours_per_day: SmallInt(spec.hours_per_day),
            minutes_per_hour: SmallInt(spec.minutes_per_hour),
            seconds_per_minute: SmallInt(spec.seconds_per_minute),
            lunar_period_days: ExactFloat(spec.lunar_period_days),
            moons: spec.moons.iter().map(moon).collect(),
        })
    }

    pub fn into_calendar(self) -> Result<Calendar, Refusal> {
        let moon = |SavedMoon { name, period_days: ExactFloat(period_days) }| MoonSpec {
            name,
            period_days,
            ..MoonSpec::default()
        };
        Calendar::invent(CalendarSpec {
            month_lengths: self.month_lengths.iter().map(|days| days.0).collect(),
            month_names: self.month_names,
            weekday_names: self.weekday_names,
            leap: LeapRule {
                every_years: self.leap_every_years.0,
                skip_every_years: self.leap_skip_every_years.0,
                keep_every_years: self.leap_keep_every_years.0,
                month: self.leap_month.0,
                year_offset: self.leap_year_offset.0,
            },
            hours_per_day: self.hours_per_day.0,
            minutes_per_hour: self.minutes_per_hour.0,
            seconds_per_minute: self.seconds_per_minute.0,
            lunar_period_days: self.lunar_period_days.0,
            moons: self.moons.into_iter().map(moon).collect(),
            ..CalendarSpec::default()
        })
    }
}
