//! The two kinds of calendar that number the days.
//!
//! A day index counts from day 0: 1970-01-01, or the first day of an invented year 1.

mod eras;
mod festival_days;
mod festivals;
mod invented;
mod moons;
mod season_names;
mod spec;
mod week;
mod weekdays;
mod years;

use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::{Date, DayShape, Refusal, gregorian, require_within};
pub use eras::Era;
pub use festivals::Festival;
pub use invented::InventedCalendar;
pub use moons::{MOST_MOONS, MoonSpec};
pub use season_names::{NamedSeason, SeasonKind};
pub use spec::{CalendarSpec, LeapRule, MOST_DAYS_PER_YEAR};
pub use week::WeekRestart;
pub use years::YEARS;

/// One season of one year.
///
/// ```
/// let summer = clock::Calendar::Gregorian.season(clock::Date::new(2025, 7, 4), false);
/// assert_eq!((summer.index, summer.days), (1, 30 + 31 + 31), "June, July and August");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Season {
    /// Its place in the calendar's list of seasons, from 0.
    pub index: i64,
    /// The index of its first day.
    pub first_day: i64,
    /// Its length in days.
    pub days: i64,
}

/// Earth's calendar or an invented one.
///
/// ```
/// use clock::{Calendar, Date};
///
/// assert!(Calendar::Gregorian.check(Date::new(2024, 2, 29)).is_ok());
/// assert_eq!(Calendar::Gregorian.fit(Date::new(2025, 2, 29)), Date::new(2025, 2, 28));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub enum Calendar {
    /// The proleptic Gregorian calendar.
    Gregorian,
    /// A calendar that the game defines.
    Invented(Arc<InventedCalendar>),
}

impl Calendar {
    /// Checks `spec` and makes a calendar of it.
    pub fn invent(spec: CalendarSpec) -> Result<Self, Refusal> {
        Ok(Self::Invented(Arc::new(InventedCalendar::new(spec)?)))
    }

    /// The lengths of its minute, hour and day.
    #[inline]
    pub fn day_shape(&self) -> DayShape {
        match self {
            Self::Gregorian => DayShape::EARTH,
            Self::Invented(calendar) => calendar.day_shape(),
        }
    }

    /// Months in a year.
    pub fn month_count(&self) -> i64 {
        match self {
            Self::Gregorian => 12,
            Self::Invented(calendar) => calendar.spec().month_lengths.len() as i64,
        }
    }

    /// Days in a week.
    pub fn week_days(&self) -> i64 {
        match self {
            Self::Gregorian => 7,
            Self::Invented(calendar) => calendar.spec().weekday_names.len() as i64,
        }
    }

    /// Days in a month, which must exist.
    pub fn days_in_month(&self, year: i64, month: i64) -> i64 {
        match self {
            Self::Gregorian => gregorian::days_in_month(year, month),
            Self::Invented(calendar) => calendar.days_in_month(year, month),
        }
    }

    /// The days in a month in a leap year. The month must exist.
    pub fn most_days_in_month(&self, month: i64) -> i64 {
        let leap_year = match self {
            Self::Gregorian => 0,
            Self::Invented(calendar) => calendar.spec().leap.a_leap_year(),
        };
        self.days_in_month(leap_year, month)
    }

    /// The most days that any month has.
    pub fn longest_month_days(&self) -> i64 {
        let months = 1..=self.month_count();
        months.map(|month| self.most_days_in_month(month)).fold(1, i64::max)
    }

    /// Returns `date` if it exists in this calendar.
    pub fn check(&self, date: Date) -> Result<Date, Refusal> {
        require_within("year", date.year, YEARS)?;
        require_within("month", date.month, 1..=self.month_count())?;
        let days = self.days_in_month(date.year, date.month);
        if !(1..=days).contains(&date.day) {
            let allowed = format!("from 1 to {days} in month {} of {}", date.month, date.year);
            return Err(Refusal::argument("day", allowed, date.day));
        }
        Ok(date)
    }

    /// The nearest date that the calendar has: a day past a month's end becomes its last day.
    pub fn fit(&self, date: Date) -> Date {
        let year = date.year.clamp(*YEARS.start(), *YEARS.end());
        let month = date.month.clamp(1, self.month_count());
        Date::new(year, month, date.day.clamp(1, self.days_in_month(year, month)))
    }

    /// The index of a valid date.
    pub fn day_index(&self, date: Date) -> i64 {
        match self {
            Self::Gregorian => gregorian::day_index(date),
            Self::Invented(calendar) => calendar.day_index(date),
        }
    }

    /// The date of a day index.
    pub fn date(&self, day_index: i64) -> Date {
        match self {
            Self::Gregorian => gregorian::date(day_index),
            Self::Invented(calendar) => calendar.date(day_index),
        }
    }

    /// The indices of the days in [`YEARS`].
    pub fn day_range(&self) -> RangeInclusive<i64> {
        let new_year = |year| self.day_index(Date::new(year, 1, 1));
        new_year(*YEARS.start())..=new_year(YEARS.end() + 1) - 1
    }

    /// The place of a valid date in its year, from 1.
    pub fn day_of_year(&self, date: Date) -> i64 {
        self.day_index(date).saturating_sub(self.day_index(Date::new(date.year, 1, 1)) - 1)
    }

    /// The place of a day in its week, from 0. On Earth 0 is Sunday. `None` outside the week.
    pub fn weekday(&self, day_index: i64) -> Option<i64> {
        match self {
            Self::Gregorian => Some((day_index % 7 + gregorian::EPOCH_WEEKDAY).rem_euclid(7)),
            Self::Invented(calendar) => calendar.weekday(day_index),
        }
    }

    /// The first day from `earliest` that has a weekday, if one ever does.
    pub fn next_weekday(&self, weekday: i64, earliest: i64) -> Option<i64> {
        match self {
            _ if !(0..self.week_days()).contains(&weekday) => None,
            Self::Gregorian => Some(earliest + (weekday - self.weekday(earliest)?).rem_euclid(7)),
            Self::Invented(calendar) => calendar.next_weekday(weekday, earliest),
        }
    }

    /// The details of an invented calendar, or `None` for Earth's.
    #[inline]
    pub fn invented(&self) -> Option<&InventedCalendar> {
        let Self::Invented(calendar) = self else { return None };
        Some(calendar)
    }

    /// Whether one is a clone of the other. That is far quicker to tell than whether they are equal.
    pub fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Invented(one), Self::Invented(other)) => Arc::ptr_eq(one, other),
            (one, other) => one == other,
        }
    }

    /// All its festivals.
    pub fn festivals(&self) -> &[Festival] {
        self.invented().map_or(&[], |calendar| &calendar.spec().festivals)
    }

    /// The festivals that a valid date belongs to.
    pub fn festivals_on(&self, date: Date) -> impl Iterator<Item = &Festival> {
        self.invented().into_iter().flat_map(move |calendar| calendar.festivals_on(date))
    }

    /// The festival of a valid date. Of several, it is the shortest.
    pub fn festival(&self, date: Date) -> Option<&Festival> {
        self.festivals_on(date).min_by_key(|festival| festival.length_days)
    }

    /// Refuses a name that no festival has. `argument` is used in the error message.
    pub fn require_festival(&self, argument: &str, name: &str) -> Result<(), Refusal> {
        match self.festivals().iter().any(|festival| festival.name == name) {
            true => Ok(()),
            false => Err(Refusal::argument(argument, "one of the calendar's festivals", name)),
        }
    }

    /// All its eras.
    pub fn eras(&self) -> &[Era] {
        self.invented().map_or(&[], |calendar| &calendar.spec().eras)
    }

    /// The era of a plain year, if the calendar has eras.
    pub fn era(&self, year: i64) -> Option<&Era> {
        eras::of_year(self.eras(), year)
    }

    /// The number that text shows for a plain year.
    pub fn shown_year(&self, year: i64) -> i64 {
        self.era(year).map_or(year, |era| era.shown_year(year))
    }

    /// The moons that its author has listed.
    #[inline]
    pub fn moons(&self) -> &[MoonSpec] {
        self.invented().map_or(&[], |calendar| &calendar.spec().moons)
    }

    /// The season of a valid date. Only Earth's seasons flip in the `southern` hemisphere.
    pub fn season(&self, date: Date, southern: bool) -> Season {
        let (index, first_day, end_day) = match self {
            Self::Gregorian => {
                let (index, first_day, end_day) = gregorian::season(date);
                ((index + 2 * i64::from(southern)) % 4, first_day, end_day)
            }
            Self::Invented(calendar) => calendar.season(date),
        };
        Season { index, first_day, days: end_day - first_day }
    }

    /// The name of a month, counted from 1.
    pub fn month_name(&self, month: i64) -> String {
        self.name(&gregorian::MONTH_NAMES, |spec| &spec.month_names, month - 1, "Month")
    }

    /// The name of a weekday, counted from 0.
    pub fn weekday_name(&self, weekday: i64) -> String {
        self.name(&gregorian::WEEKDAY_NAMES, |spec| &spec.weekday_names, weekday, "Day")
    }

    /// The name of a season, counted from 0.
    pub fn season_name(&self, season: i64) -> String {
        self.name(&gregorian::SEASON_NAMES, |spec| &spec.season_names, season, "Season")
    }

    /// The name of each season of the year, in order.
    pub fn season_names(&self) -> Vec<String> {
        let count = match self {
            Self::Gregorian => gregorian::SEASON_NAMES.len(),
            Self::Invented(calendar) => calendar.season_count(),
        };
        (0..count as i64).map(|season| self.season_name(season)).collect()
    }

    fn name(
        &self,
        on_earth: &[&str],
        invented: fn(&CalendarSpec) -> &Vec<String>,
        index: i64,
        kind: &str,
    ) -> String {
        let name = match self {
            Self::Gregorian => on_earth.get(index as usize).copied(),
            Self::Invented(calendar) => {
                invented(calendar.spec()).get(index as usize).map(String::as_str)
            }
        };
        match name {
            Some(name) if !name.is_empty() => name.to_owned(),
            _ => format!("{kind} {}", index + 1),
        }
    }
}
