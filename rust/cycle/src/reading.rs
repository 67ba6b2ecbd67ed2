//! What the clock, the calendar, the sun and the moon show at one moment.

use astro::{Direction, Moon};
use clock::{Date, FormatContext, Held, Instant, Refusal, Span, Time};

use crate::almanac::Almanac;
use crate::almanac::moon_times::MoonTimes;
use crate::almanac::sun_events::SunTimes;
use crate::moment::Moment;
use crate::phase::Phase;

type Translate<'a> = &'a dyn Fn(&str) -> String;

/// A function that formats one moment by a strftime pattern. It can be called once.
///
/// ```
/// let format = cycle::Cycle::default().now().formatter();
/// assert_eq!(format("%A %H:%M", &str::to_uppercase)?, "TUESDAY 08:00");
/// # Ok::<(), cycle::Refusal>(())
/// ```
pub trait Formatter: FnOnce(&str, Translate) -> Result<String, Refusal> {}

impl<F: FnOnce(&str, Translate) -> Result<String, Refusal>> Formatter for F {}

/// One moment of a cycle. Inside a handler, it is the moment of that event.
///
/// ```
/// let mut cycle = cycle::Cycle::default();
/// cycle.set_datetime_text("21 June 2025, 2:30 pm")?;
/// let now = cycle.now();
/// assert_eq!((now.time().hour, now.day_of_year()), (14, 172));
/// assert!(now.sun().altitude_degrees() > 50.0);
/// # Ok::<(), cycle::Refusal>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Reading<'a> {
    almanac: &'a Almanac,
    moment: &'a Moment,
}

impl<'a> Reading<'a> {
    #[inline]
    pub(crate) fn new(almanac: &'a Almanac, moment: &'a Moment) -> Self {
        Self { almanac, moment }
    }

    /// The moment as microseconds since the calendar's epoch.
    #[inline]
    pub fn instant(self) -> Instant {
        self.moment.instant
    }

    /// The almanac that this moment was read from.
    pub fn almanac(self) -> &'a Almanac {
        self.almanac
    }

    /// The time around this moment in which no day starts and the phase stays the same. Passing
    /// through it causes no passage event, apart from festivals and alarms.
    pub fn quiet_stretch(self) -> Held<()> {
        self.moment.quiet_stretch()
    }

    /// The time around this moment in which the clock shows the same minute.
    pub fn minute_stretch(self) -> Held<()> {
        self.moment.minute.with(())
    }

    /// The local date.
    pub fn date(self) -> Date {
        self.moment.date
    }

    /// The hour, minute and second.
    pub fn time(self) -> Time {
        self.almanac.clock().shape().time(self.since_midnight())
    }

    /// The time of day in hours: 14.5 is 14:30.
    pub fn time_of_day(self) -> f64 {
        self.since_midnight().in_units_of(self.almanac.clock().shape().hour())
    }

    fn since_midnight(self) -> Span {
        self.moment.since_midnight(self.almanac)
    }

    /// The day of the week, from 0, or -1 outside the week.
    pub fn weekday(self) -> i64 {
        self.almanac.calendar().weekday(self.moment.day_index).unwrap_or(-1)
    }

    /// The day of the year, from 1.
    pub fn day_of_year(self) -> i64 {
        self.almanac.calendar().day_of_year(self.date())
    }

    /// The count of days, which goes up at `day_start_hour`. Day 1 is 1970-01-01, or the first day
    /// of an invented year 1.
    pub fn day_number(self) -> i64 {
        self.moment.day_number.value
    }

    /// The season, from 0.
    pub fn season(self) -> i64 {
        self.moment.season.index
    }

    /// How much of the season has gone, from 0 to just under 1.
    pub fn season_progress(self) -> f64 {
        let moment = self.moment;
        let today = self.since_midnight().in_units_of(self.almanac.day());
        ((moment.day_index - moment.season.first_day) as f64 + today) / moment.season.days as f64
    }

    /// Whether daylight saving is in force.
    pub fn is_daylight_saving(self) -> bool {
        self.almanac.clock().zone().is_daylight_saving(self.instant())
    }

    /// A function that writes this date and time by a strftime pattern, and translates the names in
    /// it.
    pub fn formatter(self) -> impl Formatter + use<> {
        self.formatter_at(self.instant())
    }

    /// Like [`Self::formatter`], for another date at the present time of day.
    pub fn formatter_on(self, date: Date) -> Result<impl Formatter + use<>, Refusal> {
        Ok(self.formatter_at(
            self.almanac.clock().instant_on(self.almanac.day_index(date)?, self.since_midnight()),
        ))
    }

    /// Like [`Self::formatter`], for another hour of the local date.
    pub fn formatter_at_hour(self, hours: f64) -> Result<impl Formatter + use<>, Refusal> {
        Ok(self.formatter_at(self.today_at(hours)?))
    }

    fn today_at(self, hours: f64) -> Result<Instant, Refusal> {
        let since_midnight = self.almanac.clock().shape().from_hours("hour", hours)?;
        Ok(self.almanac.clock().instant_on(self.moment.day_index, since_midnight))
    }

    /// The formatter borrows nothing from the cycle, since translating can run a game's own code.
    fn formatter_at(self, instant: Instant) -> impl Formatter + use<> {
        let (clock, southern) = (self.almanac.clock().clone(), self.almanac.is_southern());
        move |pattern: &str, translate: Translate| {
            clock.format(pattern, instant, &FormatContext { southern, translate })
        }
    }

    /// The part of the day.
    pub fn phase(self) -> Phase {
        self.moment.phase.value
    }

    /// The sun's true direction.
    pub fn sun(self) -> Direction {
        self.almanac.sun(self.instant())
    }

    /// The sun's true direction when the time of day is `hours` on the local date.
    pub fn sun_at(self, hours: f64) -> Result<Direction, Refusal> {
        Ok(self.almanac.sun(self.today_at(hours)?))
    }

    /// The times of sunrise, sunset and the other sun events on the local date.
    pub fn sun_times(self) -> SunTimes {
        self.almanac.sun_times(self.moment.day_index)
    }

    /// The hours for which the sun is up on the local date.
    pub fn daylight_hours(self) -> f64 {
        self.almanac
            .daylight(self.moment.day_index)
            .in_units_of(self.almanac.clock().shape().hour())
    }

    /// The moon's true direction and lit share.
    pub fn moon(self) -> Moon {
        self.almanac.view(self.instant()).moon()
    }

    /// The moon's age, from 0 (new) through 0.5 (full).
    pub fn moon_phase(self) -> f64 {
        self.almanac.moon_phase(0, self.instant())
    }

    /// The nearest of the moon's eight named phases, from 0 (new) through 4 (full).
    pub fn named_moon_phase(self) -> Option<i64> {
        self.almanac.named_moon_phase(0, self.instant()).map(|it| it.value)
    }

    /// The times of moonrise and moonset on the local date.
    pub fn moon_times(self) -> MoonTimes {
        self.almanac.moon_times(self.moment.day_index)
    }

    /// Game seconds until the clock next shows this time. If it shows it now, that is a whole day.
    pub fn seconds_until(self, hour: i64, minute: i64) -> Result<f64, Refusal> {
        let (_, instant) = self.almanac.clock().next_daily(
            self.almanac.clock().shape().since_midnight(hour, minute, 0)?,
            self.instant(),
        );
        Ok((instant - self.instant()).seconds())
    }
}
