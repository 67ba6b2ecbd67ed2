//! Lays a climate's twelve months over any calendar.

use clock::{Calendar, Clock, Instant, Span};

use crate::climate_spec::MONTHS;
use crate::hemisphere::EQUATOR_BAND_DEGREES;
use crate::hourly::HOURS;

const GREGORIAN_YEAR_DAYS: f64 = 365.2425;
/// 20 March 1970.
const GREGORIAN_EQUINOX_DAY: i64 = 78;
/// From 1 March to the equinox, as a share of the year.
const SPRING_BEFORE_EQUINOX: f64 = 0.053;

/// The days and the seasons of one place, as its weather counts them.
///
/// In a calendar with four seasons, the one with the spring equinox is March to May, and the others
/// follow. Any other year is stretched evenly, with its equinox on 20 March.
///
/// ```
/// let clock = clock::Clock::new(clock::Calendar::Gregorian, clock::TimeZone::UTC);
/// assert_ne!(weather::Year::of(&clock, -30.0), weather::Year::of(&clock, 30.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Year {
    day: Span,
    hours_per_day: i64,
    /// The zone's offset from UTC. It leaves out daylight saving, which would make the weather
    /// jump.
    offset: Span,
    days: f64,
    /// The index of a day on which the northern spring starts.
    spring_day: f64,
    season_days: [f64; 4],
    /// Kept within the band round the equator, since it makes no difference beyond that.
    latitude: f32,
}

/// Where a day lies in the climate's year.
#[derive(Clone, Copy)]
pub(crate) struct MonthPlace {
    pub year: i64,
    pub month: usize,
    /// How much of the month has gone.
    pub share: f32,
    pub days_gone: i64,
}

impl MonthPlace {
    /// The same place in the month that is half a year away.
    pub fn opposite(self) -> Self {
        Self { month: (self.month + MONTHS / 2) % MONTHS, ..self }
    }
}

impl Year {
    /// The year of a clock, at some degrees north of the equator.
    pub fn of(clock: &Clock, latitude: f64) -> Self {
        let calendar = clock.calendar();
        let (days, equinox_day) = match calendar {
            Calendar::Gregorian => (GREGORIAN_YEAR_DAYS, GREGORIAN_EQUINOX_DAY),
            Calendar::Invented(it) => (it.mean_year_days(), it.spring_equinox_day_index()),
        };
        let mut spring_day = equinox_day as f64 - SPRING_BEFORE_EQUINOX * days;
        let mut season_days = [days / 4.0; 4];
        if calendar.season_names().len() == season_days.len() {
            let season_of = |day: i64| calendar.season(calendar.date(day), false);
            let mut day = season_of(equinox_day).first_day;
            spring_day = day as f64;
            let lengths = season_days.map(|_| {
                let length = season_of(day).days;
                day += length;
                length as f64
            });
            season_days = lengths.map(|length| length * days / (day as f64 - spring_day));
        }
        let (day, offset) = (clock.shape().day(), clock.zone().standard_offset());
        let latitude = (latitude as f32).clamp(-EQUATOR_BAND_DEGREES, EQUATOR_BAND_DEGREES);
        let hours_per_day = clock.shape().hours_per_day();
        Self { day, hours_per_day, offset, days, spring_day, season_days, latitude }
    }

    pub(crate) fn latitude(&self) -> f32 {
        self.latitude
    }

    pub(crate) fn day(&self) -> Span {
        self.day
    }

    pub(crate) fn days(&self) -> f64 {
        self.days
    }

    pub(crate) fn hours_per_calendar_hour(&self) -> f32 {
        HOURS as f32 / self.hours_per_day as f32
    }

    /// The index of the day, and the share of it that has gone.
    pub(crate) fn read(&self, instant: Instant) -> (i64, f64) {
        let (index, since_midnight) = instant.to_local(self.offset).split(self.day);
        (index, since_midnight.in_units_of(self.day))
    }

    pub(crate) fn midnight(&self, day_index: i64) -> Instant {
        Instant::EPOCH + self.day * day_index - self.offset
    }

    /// From 0 at the start of spring on this side of the equator, to 4 at the end of winter.
    pub fn seasons_since_spring(&self, instant: Instant) -> f32 {
        let (day_index, share) = self.read(instant);
        let (_, season, days) = self.season_at(day_index as f64 + share);
        let season_here = (season + 2 * usize::from(self.latitude < 0.0)) % 4;
        season_here as f32 + (days / self.season_days[season]) as f32
    }

    /// The year, the northern season, and the days that have gone of that.
    fn season_at(&self, days_since_epoch: f64) -> (f64, usize, f64) {
        let since_spring = days_since_epoch - self.spring_day;
        let year = (since_spring / self.days).floor();
        let (mut season, mut days) = (0, since_spring - year * self.days);
        while season < 3 && days >= self.season_days[season] {
            days -= self.season_days[season];
            season += 1;
        }
        (year, season, days)
    }

    pub(crate) fn place(&self, day_index: i64) -> MonthPlace {
        let (year, season, days) = self.season_at(day_index as f64 + 0.5);
        let month_days = self.season_days[season] / 3.0;
        let months = days / month_days;
        let whole = (months as usize).min(2);
        let share = months - whole as f64;
        MonthPlace {
            year: year as i64,
            month: (2 + 3 * season + whole) % MONTHS,
            share: share as f32,
            days_gone: (share * month_days) as i64,
        }
    }
}
