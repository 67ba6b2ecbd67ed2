//! An invented calendar as its author wrote it down, and the checks on it.

use super::{Era, Festival, MoonSpec, WeekRestart, eras, festivals, moons};
use crate::refusal::refuse;
use crate::{DayShape, Refusal, Span, gregorian, require_within};

/// The most days that an invented year, and so any of its months, may have.
pub const MOST_DAYS_PER_YEAR: i64 = 10_000;
/// Keeps twenty thousand years of microseconds within an `i64`.
const MOST_SECONDS_PER_YEAR: i64 = 400_000_000;
const LONGEST_LEAP_CYCLE_YEARS: i64 = 10_000;

/// Which years have an extra day. Earth's rule is every 4, skip every 100, keep every 400.
///
/// ```
/// use clock::{Calendar, CalendarSpec, LeapRule};
///
/// let (every_years, skip_every_years, keep_every_years) = (4, 100, 400);
/// let leap = LeapRule { every_years, skip_every_years, keep_every_years, month: 2, year_offset: 0 };
/// let calendar = Calendar::invent(CalendarSpec { leap, ..CalendarSpec::default() })?;
/// assert_eq!([4, 100, 400].map(|year| calendar.days_in_month(year, 2)), [31, 30, 31]);
/// # Ok::<(), clock::Refusal>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LeapRule {
    /// Years divisible by this are leap years. 0 for none.
    pub every_years: i64,
    /// Years divisible by this are not leap years after all. 0 for no exception.
    pub skip_every_years: i64,
    /// Years divisible by this are leap years, even if the rule above skips them. 0 for none.
    pub keep_every_years: i64,
    /// The month that gets the day, from 1.
    pub month: i64,
    /// Added to a year before it is divided.
    pub year_offset: i64,
}

impl LeapRule {
    fn terms(&self) -> impl Iterator<Item = (i64, i64)> {
        let terms =
            [(self.every_years, 1), (self.skip_every_years, -1), (self.keep_every_years, 1)];
        terms.into_iter().take_while(|(period, _)| *period > 0)
    }

    /// Leap days from the start of year 1 to the start of `year`; negative before year 1.
    pub(crate) fn days_before(&self, year: i64) -> i64 {
        let up_to = |year: i64, period: i64| (year + self.year_offset).div_euclid(period);
        self.terms().map(|(period, sign)| sign * (up_to(year - 1, period) - up_to(0, period))).sum()
    }

    /// Some year that has the leap day, or any year if none has.
    pub(crate) fn a_leap_year(&self) -> i64 {
        self.every_years - self.year_offset
    }

    pub(crate) fn mean_days_per_year(&self) -> f64 {
        self.terms().map(|(period, sign)| sign as f64 / period as f64).sum()
    }

    fn check(&self, month_count: i64) -> Result<(), Refusal> {
        require_within("leap_every_years", self.every_years, 0..=LONGEST_LEAP_CYCLE_YEARS)?;
        let offsets = -LONGEST_LEAP_CYCLE_YEARS..=LONGEST_LEAP_CYCLE_YEARS;
        require_within("leap_year_offset", self.year_offset, offsets)?;
        if self.every_years == 0 {
            return Ok(());
        }
        require_within("leap_month", self.month, 1..=month_count)?;
        let mut shorter = self.every_years;
        for (name, period) in [
            ("leap_skip_every_years", self.skip_every_years),
            ("leap_keep_every_years", self.keep_every_years),
        ] {
            if require_within(name, period, 0..=LONGEST_LEAP_CYCLE_YEARS)? == 0 {
                break;
            }
            if period <= shorter || period % shorter != 0 {
                let allowed = format!("0 or a larger multiple of {shorter}");
                return Err(Refusal::argument(name, allowed, period));
            }
            shorter = period;
        }
        Ok(())
    }
}

/// The unchecked description of an invented calendar.
///
/// ```
/// let spec = clock::CalendarSpec { month_lengths: vec![28; 4], ..Default::default() };
/// let calendar = clock::Calendar::invent(spec)?;
/// assert_eq!(calendar.date(4 * 28), clock::Date::new(2, 1, 1));
/// # Ok::<(), clock::Refusal>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct CalendarSpec {
    /// Days in each month of a common year, which is one without a leap day.
    pub month_lengths: Vec<i64>,
    /// A month without a name is called "Month 3".
    pub month_names: Vec<String>,
    /// One name for each day of the week. Their number sets the week's length.
    pub weekday_names: Vec<String>,
    /// The weekday on which year 1 begins.
    pub first_weekday: i64,
    /// When the week starts again from that weekday.
    pub week_restart: WeekRestart,
    /// Its named days.
    pub festivals: Vec<Festival>,
    /// Its eras, in any order.
    pub eras: Vec<Era>,
    /// A season without a name is called "Season 3".
    pub season_names: Vec<String>,
    /// The day of a common year, from 1, on which each season starts. If empty, the seasons have
    /// equal lengths.
    pub season_start_days: Vec<i64>,
    /// Which years have an extra day.
    pub leap: LeapRule,
    /// Hours in a day.
    pub hours_per_day: i64,
    /// Minutes in an hour.
    pub minutes_per_hour: i64,
    /// Seconds in a minute.
    pub seconds_per_minute: i64,
    /// Degrees between the planet's axis and that of its orbit.
    pub axial_tilt_degrees: f64,
    /// The day of the year, from 1, of the northern spring equinox. 0 puts it in the middle of the
    /// first season, unless the seasons' names put it elsewhere.
    pub spring_equinox_day: i64,
    /// Days from one new moon to the next, if there are no `moons`.
    pub lunar_period_days: f64,
    /// If empty, there is one moon, which is full as year 1 begins.
    pub moons: Vec<MoonSpec>,
}

impl Default for CalendarSpec {
    /// Twelve months of thirty days, with Earth's week, seasons and clock.
    fn default() -> Self {
        Self {
            month_lengths: vec![30; 12],
            month_names: Vec::new(),
            weekday_names: gregorian::WEEKDAY_NAMES.map(String::from).into(),
            first_weekday: 0,
            week_restart: WeekRestart::Never,
            festivals: Vec::new(),
            eras: Vec::new(),
            season_names: gregorian::SEASON_NAMES.map(String::from).into(),
            season_start_days: Vec::new(),
            leap: LeapRule {
                every_years: 0,
                skip_every_years: 0,
                keep_every_years: 0,
                month: 1,
                year_offset: 0,
            },
            hours_per_day: 24,
            minutes_per_hour: 60,
            seconds_per_minute: 60,
            axial_tilt_degrees: 23.5,
            spring_equinox_day: 0,
            lunar_period_days: 30.0,
            moons: Vec::new(),
        }
    }
}

impl CalendarSpec {
    /// Checks every field, and returns the day's shape.
    pub(super) fn check(&self) -> Result<DayShape, Refusal> {
        let shape =
            DayShape::new(self.hours_per_day, self.minutes_per_hour, self.seconds_per_minute)?;
        let year_days = self.check_months(shape)?;
        self.leap.check(self.month_lengths.len() as i64)?;
        if self.weekday_names.is_empty() {
            return Err(refuse("weekday_names is empty, but a week needs at least one day"));
        }
        require_within(
            "first_weekday",
            self.first_weekday,
            0..=self.weekday_names.len() as i64 - 1,
        )?;
        self.check_seasons(year_days)?;
        require_within("axial_tilt", self.axial_tilt_degrees, 0.0..=90.0)?;
        require_within("spring_equinox_day", self.spring_equinox_day, 0..=year_days)?;
        require_within(
            "lunar_period_days",
            self.lunar_period_days,
            2.0..=MOST_DAYS_PER_YEAR as f64,
        )?;
        let leap_month = (self.leap.every_years > 0).then_some(self.leap.month);
        festivals::check(&self.festivals, &self.month_lengths, leap_month)?;
        eras::check(&self.eras)?;
        moons::check(&self.moons)?;
        Ok(shape)
    }

    fn check_months(&self, shape: DayShape) -> Result<i64, Refusal> {
        if self.month_lengths.is_empty() {
            return Err(refuse("month_lengths is empty, but a calendar needs at least one month"));
        }
        let mut year_days = 0;
        for (index, days) in self.month_lengths.iter().enumerate() {
            year_days +=
                require_within(&format!("month_lengths[{index}]"), *days, 1..=MOST_DAYS_PER_YEAR)?;
        }
        let fitting_days = (Span::SECOND * MOST_SECONDS_PER_YEAR).0 / shape.day().0;
        let fitting_days = fitting_days - i64::from(self.leap.every_years > 0);
        let most_days = MOST_DAYS_PER_YEAR.min(fitting_days);
        if year_days > most_days {
            return Err(refuse(format!(
                "month_lengths add up to {year_days} days, but a year can have at most \
                 {MOST_DAYS_PER_YEAR} days and {MOST_SECONDS_PER_YEAR} seconds"
            )));
        }
        Ok(year_days)
    }

    fn check_seasons(&self, year_days: i64) -> Result<(), Refusal> {
        let starts = &self.season_start_days;
        for (index, day) in starts.iter().enumerate() {
            require_within(&format!("season_start_days[{index}]"), *day, 1..=year_days)?;
        }
        // The list may wrap round the new year once, as Earth's does from December to March.
        let next_starts = starts.iter().cycle().skip(1);
        if starts.iter().zip(next_starts).filter(|(day, next)| next <= day).count() > 1 {
            return Err(Refusal::argument("season_start_days", "different days in order", starts));
        }
        Ok(())
    }
}
