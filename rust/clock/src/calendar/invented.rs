//! Date arithmetic for a checked [`CalendarSpec`].

use super::spec::CalendarSpec;
use crate::refusal::refuse;
use crate::{Date, DayShape, Refusal};

/// Far outside every calendar's years, and far from overflow.
const FURTHEST_DAYS: i64 = 1 << 44;
const FURTHEST_YEARS: i64 = 2 * FURTHEST_DAYS;

/// A valid invented calendar.
///
/// ```
/// let calendar = clock::Calendar::invent(clock::CalendarSpec::default())?;
/// let clock::Calendar::Invented(invented) = calendar else { unreachable!() };
/// assert_eq!(invented.mean_year_days(), 12.0 * 30.0);
/// # Ok::<(), clock::Refusal>(())
/// ```
#[derive(Debug, PartialEq)]
pub struct InventedCalendar {
    spec: CalendarSpec,
    day_shape: DayShape,
    /// Days of a common year before each month.
    days_before_month: Vec<i64>,
    pub(super) common_year_days: i64,
    /// Days of a common year before each season.
    pub(super) days_before_season: Vec<i64>,
    /// See [`Self::count_days_outside_week`].
    pub(super) outside_week_before: Vec<i64>,
}

impl InventedCalendar {
    pub(super) fn new(spec: CalendarSpec) -> Result<Self, Refusal> {
        let day_shape = spec.check()?;
        let mut common_year_days = 0;
        let mut days_before_month = Vec::new();
        for days in &spec.month_lengths {
            days_before_month.push(common_year_days);
            common_year_days += days;
        }
        let days_before_season = if spec.season_start_days.is_empty() {
            let count = (spec.season_names.len() as i64).clamp(1, common_year_days);
            (0..count).map(|index| index * common_year_days / count).collect()
        } else {
            spec.season_start_days.iter().map(|day| day - 1).collect()
        };
        let mut calendar = Self {
            spec,
            day_shape,
            days_before_month,
            common_year_days,
            days_before_season,
            outside_week_before: Vec::new(),
        };
        calendar.outside_week_before = calendar.count_days_outside_week();
        match calendar.outside_week_before.last() {
            Some(days) if 2 * days > common_year_days => Err(refuse(format!(
                "festivals put {days} days outside the week, but at most half of the year can be"
            ))),
            _ => Ok(calendar),
        }
    }

    /// The description that it was made from.
    pub fn spec(&self) -> &CalendarSpec {
        &self.spec
    }

    /// The length of a year with leap days spread evenly.
    pub fn mean_year_days(&self) -> f64 {
        self.common_year_days as f64 + self.spec.leap.mean_days_per_year()
    }

    /// The index of the day in year 1 on which the northern spring equinox falls.
    pub fn spring_equinox_day_index(&self) -> i64 {
        if self.spec.spring_equinox_day > 0 {
            return self.spec.spring_equinox_day - 1;
        }
        let (_, first_day, end_day) = self.season(self.date(self.season_start(1, 0)));
        let middle = (first_day + end_day) / 2;
        self.corrected_equinox(middle, false).unwrap_or(middle)
    }

    pub(super) fn day_shape(&self) -> DayShape {
        self.day_shape
    }

    pub(super) fn longest_year_days(&self) -> i64 {
        self.common_year_days + i64::from(self.spec.leap.every_years > 0)
    }

    /// The days of the longest year that come before a day of a month.
    pub(super) fn place_in_leap_year(&self, month: i64, day: i64) -> i64 {
        let follows_leap_day = self.spec.leap.every_years > 0 && month > self.spec.leap.month;
        self.days_before_month[month as usize - 1] + i64::from(follows_leap_day) + day - 1
    }

    fn leap_days_in(&self, year: i64) -> i64 {
        self.spec.leap.days_before(year + 1) - self.spec.leap.days_before(year)
    }

    fn new_year(&self, year: i64) -> i64 {
        (year - 1) * self.common_year_days + self.spec.leap.days_before(year)
    }

    /// Clamps an unchecked year and month, so they can't overflow or index past the last month.
    fn bounded(&self, year: i64, month: i64) -> (i64, i64) {
        let month_count = self.days_before_month.len() as i64;
        (year.clamp(-FURTHEST_YEARS, FURTHEST_YEARS), month.clamp(1, month_count))
    }

    pub(super) fn days_in_month(&self, year: i64, month: i64) -> i64 {
        let (year, month) = self.bounded(year, month);
        let leap_days = if month == self.spec.leap.month { self.leap_days_in(year) } else { 0 };
        self.spec.month_lengths[month as usize - 1] + leap_days
    }

    pub(super) fn day_index(&self, date: Date) -> i64 {
        let (year, month) = self.bounded(date.year, date.month);
        let leap_days = if month > self.spec.leap.month { self.leap_days_in(year) } else { 0 };
        let first = self.new_year(year) + self.days_before_month[month as usize - 1] + leap_days;
        (first - 1).saturating_add(date.day)
    }

    pub(super) fn date(&self, day_index: i64) -> Date {
        let day_index = day_index.clamp(-FURTHEST_DAYS, FURTHEST_DAYS);
        let mut year = (day_index as f64 / self.mean_year_days()).floor() as i64 + 1;
        while self.new_year(year) > day_index {
            year -= 1;
        }
        while self.new_year(year + 1) <= day_index {
            year += 1;
        }
        let mut month = self.common_month(day_index - self.new_year(year));
        if self.day_index(Date::new(year, month, 1)) > day_index {
            month -= 1;
        }
        Date::new(year, month, day_index - self.day_index(Date::new(year, month, 1)) + 1)
    }

    fn common_month(&self, days_into_year: i64) -> i64 {
        self.days_before_month.partition_point(|days| *days <= days_into_year) as i64
    }

    pub(super) fn season_count(&self) -> usize {
        self.days_before_season.len()
    }

    /// A season starts on the same month and day in leap years as in others.
    fn season_start(&self, year: i64, season: usize) -> i64 {
        let days = self.days_before_season[season];
        let month = self.common_month(days);
        self.day_index(Date::new(
            year,
            month,
            days - self.days_before_month[month as usize - 1] + 1,
        ))
    }

    /// The season of a date, with the day on which it starts and the day after its end.
    pub(super) fn season(&self, date: Date) -> (i64, i64, i64) {
        let today = self.day_index(date);
        let (mut index, mut first_day, mut end_day) = (0, i64::MIN, i64::MAX);
        for year in date.year - 1..=date.year + 1 {
            for season in 0..self.days_before_season.len() {
                let start = self.season_start(year, season);
                if start > today {
                    end_day = end_day.min(start);
                } else if start > first_day {
                    (index, first_day) = (season as i64, start);
                }
            }
        }
        (index, first_day, end_day)
    }
}
