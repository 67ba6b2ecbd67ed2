//! Facts about any date, and arithmetic on dates.

use clock::{Date, Festival, Refusal, require_within};

use super::Almanac;

impl Almanac {
    /// Days from one date to another, negative if `to` is earlier.
    pub fn days_between(&self, from: Date, to: Date) -> Result<i64, Refusal> {
        Ok(self.day_index(to)? - self.day_index(from)?)
    }

    /// The date that is `days` after `date`.
    pub fn add_days(&self, date: Date, days: i64) -> Result<Date, Refusal> {
        let (index, range) = (self.day_index(date)?, self.calendar().day_range());
        require_within("days", days, range.start() - index..=range.end() - index)?;
        Ok(self.calendar().date(index + days))
    }

    /// The day of the week of any date, or -1 outside the week.
    pub fn weekday_of(&self, date: Date) -> Result<i64, Refusal> {
        Ok(self.calendar().weekday(self.day_index(date)?).unwrap_or(-1))
    }

    /// The festival of any date. Of several, it is the shortest.
    pub fn festival_of(&self, date: Date) -> Result<Option<&Festival>, Refusal> {
        Ok(self.calendar().festival(self.calendar().check(date)?))
    }

    /// The season of any date.
    pub fn season_of(&self, date: Date) -> Result<i64, Refusal> {
        Ok(self.date_and_season(self.day_index(date)?).1.index)
    }

    /// The length of any month.
    pub fn days_in_month(&self, year: i64, month: i64) -> Result<i64, Refusal> {
        self.calendar().check(Date::new(year, month, 1))?;
        Ok(self.calendar().days_in_month(year, month))
    }

    /// The length of any year.
    pub fn days_in_year(&self, year: i64) -> Result<i64, Refusal> {
        (1..=self.calendar().month_count()).map(|month| self.days_in_month(year, month)).sum()
    }

    pub(crate) fn day_index(&self, date: Date) -> Result<i64, Refusal> {
        Ok(self.calendar().day_index(self.calendar().check(date)?))
    }
}
