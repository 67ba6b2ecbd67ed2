//! The weekdays of an invented calendar, whose week may wait for a festival or start again.

use super::WeekRestart;
use super::invented::InventedCalendar;
use crate::{Date, YEARS};

impl InventedCalendar {
    /// `None` for a day outside the week.
    pub(super) fn weekday(&self, day_index: i64) -> Option<i64> {
        let (spec, week_days) = (self.spec(), self.spec().weekday_names.len() as i64);
        let mut counted = day_index;
        if self.has_days_outside_week() || spec.week_restart != WeekRestart::Never {
            let date = self.date(day_index);
            if self.is_outside_week(date.month, date.day) {
                return None;
            }
            counted = self.weekdays_before(date) - self.weekdays_before(self.restart_before(date));
        }
        Some((counted % week_days + spec.first_weekday).rem_euclid(week_days))
    }

    /// The first day from `earliest` that has this weekday, which must be one of the week's.
    pub(super) fn next_weekday(&self, weekday: i64, earliest: i64) -> Option<i64> {
        let week_days = self.spec().weekday_names.len() as i64;
        let place = (weekday - self.spec().first_weekday).rem_euclid(week_days);
        let mut day_index = earliest;
        loop {
            let date = self.date(day_index);
            // A week that restarts may be cut off before this weekday, in some years or in all.
            if date.year > *YEARS.end() || !self.reaches(place, self.spec().leap.a_leap_year()) {
                return None;
            }
            if !self.reaches(place, date.year) {
                day_index = self.day_index(Date::new(date.year + 1, 1, 1));
                continue;
            }
            let wait_days = match self.weekday(day_index) {
                Some(today) if today == weekday => return Some(day_index),
                Some(today) => (weekday - today).rem_euclid(week_days),
                None => 1,
            };
            day_index = (day_index + wait_days).min(self.restart_after(date).unwrap_or(i64::MAX));
        }
    }

    /// Whether a week of this year gets as far as its day number `place`, from 0.
    fn reaches(&self, place: i64, year: i64) -> bool {
        let first_months = match self.spec().week_restart {
            WeekRestart::Never => return true,
            WeekRestart::EachMonth => self.spec().month_lengths.len() as i64,
            WeekRestart::EachYear => 1,
        };
        (1..=first_months).map(|month| Date::new(year, month, 1)).any(|first| {
            let end = self.date(self.restart_after(first).unwrap_or_default());
            self.weekdays_before(end) - self.weekdays_before(first) > place
        })
    }

    fn restart_before(&self, date: Date) -> Date {
        match self.spec().week_restart {
            WeekRestart::Never => Date::new(1, 1, 1),
            WeekRestart::EachMonth => Date::new(date.year, date.month, 1),
            WeekRestart::EachYear => Date::new(date.year, 1, 1),
        }
    }

    fn restart_after(&self, Date { year, month, .. }: Date) -> Option<i64> {
        let day_after_month = Date::new(year, month, self.days_in_month(year, month) + 1);
        match self.spec().week_restart {
            WeekRestart::Never => None,
            WeekRestart::EachMonth => Some(self.day_index(day_after_month)),
            WeekRestart::EachYear => Some(self.day_index(Date::new(year + 1, 1, 1))),
        }
    }

    /// The days that have a weekday, from the start of year 1 to a date.
    fn weekdays_before(&self, date: Date) -> i64 {
        let Some(outside_in_leap_year) = self.outside_week_before.last() else {
            return self.day_index(date);
        };
        let leap = self.spec().leap;
        let place = self.place_in_leap_year(date.month, date.day);
        let mut outside =
            (date.year - 1) * outside_in_leap_year + self.outside_week_before[place as usize];
        if leap.every_years > 0
            && self.is_outside_week(leap.month, self.days_in_month(leap.a_leap_year(), leap.month))
        {
            // The count so far assumes a leap day in every year, so correct it for common years.
            let year = date.year + i64::from(date.month > leap.month);
            outside -= year - 1 - leap.days_before(year);
        }
        self.day_index(date) - outside
    }

    fn has_days_outside_week(&self) -> bool {
        !self.outside_week_before.is_empty()
    }

    fn is_outside_week(&self, month: i64, day: i64) -> bool {
        let (counts, place) = (&self.outside_week_before, self.place_in_leap_year(month, day));
        self.has_days_outside_week() && counts[place as usize + 1] > counts[place as usize]
    }
}
