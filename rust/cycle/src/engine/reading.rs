//! Queries. Inside a handler they all answer for that event's own moment.

use astro::{Direction, Moon};
use clock::{Date, FormatContext, Instant, Refusal, Span, Time};

use super::Cycle;
use crate::{MoonTimes, Phase, SunTimes};

type Translate<'a> = &'a dyn Fn(&str) -> String;

/// Writes one moment by a pattern, once.
pub trait Formatter: FnOnce(&str, Translate) -> Result<String, Refusal> {}

impl<F: FnOnce(&str, Translate) -> Result<String, Refusal>> Formatter for F {}

impl Cycle {
    /// The count of time.
    #[inline]
    pub fn instant(&self) -> Instant {
        self.shown().instant
    }

    /// The local date.
    pub fn date(&self) -> Date {
        self.shown().date
    }

    /// The face of the clock.
    pub fn time(&self) -> Time {
        self.clock().shape().time(self.since_midnight())
    }

    /// The clock's reading in hours.
    pub fn time_of_day(&self) -> f64 {
        self.since_midnight().in_units_of(self.clock().shape().hour())
    }

    fn since_midnight(&self) -> Span {
        self.shown().since_midnight(&self.almanac)
    }

    /// The day of the week, from 0.
    pub fn weekday(&self) -> i64 {
        self.calendar().weekday(self.shown().day_index)
    }

    /// The day of the year, from 1.
    pub fn day_of_year(&self) -> i64 {
        self.calendar().day_of_year(self.date())
    }

    /// The count of days, which goes up at the day's start. The calendar's first day is 1.
    pub fn day_number(&self) -> i64 {
        self.shown().day_number.value
    }

    /// The season, from 0.
    pub fn season(&self) -> i64 {
        self.shown().season.index
    }

    /// How much of the season has gone, from 0 to just under 1.
    pub fn season_progress(&self) -> f64 {
        let moment = self.shown();
        let today = self.since_midnight().in_units_of(self.almanac.day());
        ((moment.day_index - moment.season.first_day) as f64 + today) / moment.season.days as f64
    }

    /// Whether daylight saving is in force.
    pub fn is_daylight_saving(&self) -> bool {
        self.clock().zone().is_daylight_saving(self.instant())
    }

    /// Writes the date and time by a strftime pattern. Names go through `translate`.
    pub fn formatter(&self) -> impl Formatter + use<> {
        self.formatter_at(self.instant())
    }

    /// The same for another date, at the present time of day.
    pub fn formatter_on(&self, date: Date) -> Result<impl Formatter + use<>, Refusal> {
        Ok(self.formatter_at(self.clock().instant_on(self.day_index(date)?, self.since_midnight())))
    }

    /// The same for another hour of the local date.
    pub fn formatter_at_hour(&self, hours: f64) -> Result<impl Formatter + use<>, Refusal> {
        Ok(self.formatter_at(self.today_at(hours)?))
    }

    fn today_at(&self, hours: f64) -> Result<Instant, Refusal> {
        let since_midnight = self.clock().shape().from_hours("hour", hours)?;
        Ok(self.clock().instant_on(self.shown().day_index, since_midnight))
    }

    /// It borrows nothing, since translating can run a game's own code.
    fn formatter_at(&self, instant: Instant) -> impl Formatter + use<> {
        let (clock, southern) = (self.clock().clone(), self.almanac.is_southern());
        move |pattern: &str, translate: Translate| {
            clock.format(pattern, instant, &FormatContext { southern, translate })
        }
    }

    /// The part of the day.
    pub fn phase(&self) -> Phase {
        self.shown().phase.value
    }

    /// 0 at night and 1 by day, smooth through twilight.
    pub fn daylight(&self) -> f64 {
        sky::daylight(self.sun().altitude_degrees())
    }

    /// The sun's true direction.
    pub fn sun(&self) -> Direction {
        self.almanac.sun(self.instant())
    }

    /// The same when the clock reads so many hours on the local date.
    pub fn sun_at(&self, hours: f64) -> Result<Direction, Refusal> {
        Ok(self.almanac.sun(self.today_at(hours)?))
    }

    /// The north celestial pole, about which the sky turns.
    pub fn pole(&self) -> Direction {
        self.almanac.pole()
    }

    /// The sun's timetable for the local date.
    pub fn sun_times(&self) -> SunTimes {
        self.almanac.sun_times(self.shown().day_index)
    }

    /// The moon's true direction and lit share.
    pub fn moon(&self) -> Moon {
        self.almanac.view(self.instant()).moon()
    }

    /// The moon's age, from 0 (new) through 0.5 (full).
    pub fn moon_phase(&self) -> f64 {
        self.almanac.moon_phase(self.instant())
    }

    /// The moon's timetable for the local date.
    pub fn moon_times(&self) -> MoonTimes {
        self.almanac.moon_times(self.shown().day_index)
    }

    /// Game seconds until the clock next reads this: a whole day, if it does now.
    pub fn seconds_until(&self, hour: i64, minute: i64) -> Result<f64, Refusal> {
        let (_, instant) = self.clock().next_daily(self.time_at(hour, minute)?, self.instant());
        Ok((instant - self.instant()).seconds())
    }

    /// Days from one date to another, negative if that is earlier.
    pub fn days_between(&self, from: Date, to: Date) -> Result<i64, Refusal> {
        Ok(self.day_index(to)? - self.day_index(from)?)
    }

    /// The date so many days after another.
    pub fn add_days(&self, date: Date, days: i64) -> Result<Date, Refusal> {
        let (index, range) = (self.day_index(date)?, self.calendar().day_range());
        clock::require_within("days", days, range.start() - index..=range.end() - index)?;
        Ok(self.calendar().date(index + days))
    }

    /// The day of the week of any date.
    pub fn weekday_of(&self, date: Date) -> Result<i64, Refusal> {
        Ok(self.calendar().weekday(self.day_index(date)?))
    }

    /// The season of any date.
    pub fn season_of(&self, date: Date) -> Result<i64, Refusal> {
        Ok(self.almanac.date_and_season(self.day_index(date)?).1.index)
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

    fn day_index(&self, date: Date) -> Result<i64, Refusal> {
        Ok(self.calendar().day_index(self.calendar().check(date)?))
    }
}
