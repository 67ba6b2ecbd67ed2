//! What a period means under one calendar, in a form that is quick to test.

use std::cell::OnceCell;

use clock::{Calendar, Date, Held, Instant, Span};
use weather::{Forecaster, Kind};

use super::flags::{self, Flags};
use super::spec::{Period, time_of_hour};
use crate::almanac::Almanac;

/// What periods depend on.
#[derive(Clone, Copy)]
pub(crate) struct Surroundings<'a> {
    pub almanac: &'a Almanac,
    pub forecaster: Option<&'a Forecaster>,
}

/// A condition that the clock and the calendar don't decide. Each is slow to work out, and a search
/// reads them in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum SkyCondition {
    Phase,
    Weather,
    Moon(usize),
}

impl SkyCondition {
    pub fn flags(self) -> Flags {
        match self {
            Self::Moon(_) => Flags::MoonPhases,
            Self::Phase => Flags::Phases,
            Self::Weather => Flags::WeatherKinds,
        }
    }

    pub fn value_at(self, around: Surroundings, instant: Instant) -> Held<i64> {
        #[cfg(test)]
        work::SKY_READS.set(work::SKY_READS.get() + 1);
        match self {
            Self::Moon(moon) => {
                around.almanac.named_moon_phase(moon, instant).unwrap_or(Held::always(-1))
            }
            Self::Phase => {
                let phase = around.almanac.phase_at(instant);
                phase.with(phase.value as i64)
            }
            Self::Weather => {
                let kind =
                    around.forecaster.map_or(Held::always(Kind::Clear), |it| it.kind(instant));
                kind.with(kind.value as i64)
            }
        }
    }
}

/// What the conditions on a day ask about.
pub(super) struct Day<'a> {
    calendar: &'a Calendar,
    pub date: Date,
    /// -1 outside the week.
    pub weekday: i64,
    pub season: i64,
    festivals: OnceCell<Vec<&'a str>>,
}

impl<'a> Day<'a> {
    pub fn new(almanac: &'a Almanac, day_index: i64) -> Self {
        let (calendar, (date, season)) = (almanac.calendar(), almanac.date_and_season(day_index));
        let weekday = calendar.weekday(day_index).unwrap_or(-1);
        Self { calendar, date, weekday, season: season.index, festivals: OnceCell::new() }
    }

    fn festivals(&self) -> &[&'a str] {
        let names = || self.calendar.festivals_on(self.date).map(|it| &it.name[..]).collect();
        self.festivals.get_or_init(names)
    }
}

/// One instant, which keeps what the rules of a list have asked about it.
pub(super) struct Question<'a> {
    around: Surroundings<'a>,
    instant: Instant,
    offset: OnceCell<Held<Span>>,
    /// Today and yesterday, by whether the day's index is odd.
    days: [OnceCell<Day<'a>>; 2],
    phase: OnceCell<Held<i64>>,
}

impl<'a> Question<'a> {
    pub fn new(around: Surroundings<'a>, instant: Instant) -> Self {
        let (offset, days, phase) = Default::default();
        Self { around, instant, offset, days, phase }
    }

    fn sky(&self, condition: SkyCondition) -> Held<i64> {
        let read = || condition.value_at(self.around, self.instant);
        // The almanac and the forecaster keep the others themselves.
        if condition == SkyCondition::Phase { *self.phase.get_or_init(read) } else { read() }
    }
}

/// The first and last date of a period, as numbers that sort like dates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct DateRange {
    pub first: i64,
    pub last: i64,
    pub is_monthly: bool,
}

impl DateRange {
    fn new([from_month, from_day]: [i64; 2], [to_month, to_day]: [i64; 2]) -> Self {
        let last_month = if to_month == 0 { from_month } else { to_month };
        let last_day = if to_day == 0 { u32::MAX.into() } else { to_day };
        let (first, last) =
            (Self::number(from_month, from_day), Self::number(last_month, last_day));
        Self { first, last, is_monthly: last_month == 0 }
    }

    fn number(month: i64, day: i64) -> i64 {
        month << 32 | day
    }

    pub fn number_of(date: Date, is_monthly: bool) -> i64 {
        Self::number(if is_monthly { 0 } else { date.month }, date.day)
    }

    fn includes(self, date: Date) -> bool {
        let today = Self::number_of(date, self.is_monthly);
        // Unsigned differences make one comparison serve a range that wraps round the year too.
        (today - self.first) as u64 <= (self.last - self.first) as u64
    }
}

#[derive(Debug)]
pub(super) struct Rule {
    pub priority: i64,
    /// Since midnight. It may be a whole day.
    pub start: Span,
    /// More than nothing, and at most a day.
    pub length: Span,
    weekdays: i64,
    seasons: i64,
    pub dates: Option<DateRange>,
    /// If it is there but empty, any festival will do.
    festivals: Option<Vec<String>>,
    /// Each with its flags, which may be none.
    sky: [(SkyCondition, i64); 3],
}

impl Rule {
    /// None if the calendar can't have the period.
    pub fn new(period: &Period, calendar: &Calendar) -> Option<Self> {
        #[cfg(test)]
        work::CHECKS.set(work::CHECKS.get() + 1);
        period.check(calendar).ok()?;
        let shape = calendar.day_shape();
        let [start, end] = [period.from_hour, period.to_hour].map(|it| time_of_hour(shape, it));
        let length = if end > start { end - start } else { end - start + shape.day() };
        let has_dates = [period.from_date, period.to_date] != [[0; 2]; 2];
        let has_festivals = period.any_festival || !period.festivals.is_empty();
        Some(Self {
            priority: period.priority,
            start,
            length: if length == Span::ZERO { shape.day() } else { length },
            weekdays: period.weekdays,
            seasons: period.seasons,
            dates: has_dates.then(|| DateRange::new(period.from_date, period.to_date)),
            festivals: has_festivals.then(|| period.festivals.clone()),
            sky: [
                (SkyCondition::Phase, period.phases),
                (SkyCondition::Moon(period.moon as usize), period.moon_phases),
                (SkyCondition::Weather, period.weather_kinds),
            ],
        })
    }

    pub fn holds(&self, question: &Question) -> Held<bool> {
        #[cfg(test)]
        work::TESTS.set(work::TESTS.get() + 1);
        let mut holds = self.holds_by_clock(question);
        for (condition, flags) in self.sky_conditions() {
            if holds.value {
                let sky = question.sky(condition);
                holds = holds.during(&sky).with(flags::allow(flags, sky.value));
            }
        }
        holds
    }

    fn holds_by_clock(&self, question: &Question) -> Held<bool> {
        let Question { around: Surroundings { almanac, .. }, instant, .. } = *question;
        let whole_day = almanac.day();
        if self.length == whole_day && self.is_daily() {
            return Held::always(true);
        }
        let offset = question.offset.get_or_init(|| almanac.clock().zone().offset_at(instant));
        let (day_index, since_start) =
            (instant.to_local(offset.value) - self.start).split(whole_day);
        let (start, is_within) = (instant - since_start, since_start < self.length);
        let [from, until] =
            if is_within { [Span::ZERO, self.length] } else { [self.length, whole_day] };
        let holds_on_day = || {
            let day = question.days[(day_index & 1) as usize]
                .get_or_init(|| Day::new(almanac, day_index));
            self.allows_weekday_and_season(day)
                && self.dates.is_none_or(|dates| dates.includes(day.date))
                && self.allows_festivals(day)
        };
        let value = is_within && (self.is_daily() || holds_on_day());
        Held { value, from: start + from, until: start + until }.during(offset)
    }

    /// Whether it has no condition on the day.
    pub fn is_daily(&self) -> bool {
        !self.has_weekdays() && self.seasons == 0 && !self.is_dated()
    }

    /// Whether it has a condition on the month and its day.
    pub fn is_dated(&self) -> bool {
        self.dates.is_some() || self.has_festivals()
    }

    pub fn has_weekdays(&self) -> bool {
        self.weekdays != 0
    }

    pub fn has_festivals(&self) -> bool {
        self.festivals.is_some()
    }

    pub fn allows_weekday_and_season(&self, day: &Day) -> bool {
        flags::allow(self.weekdays, day.weekday) && flags::allow(self.seasons, day.season)
    }

    #[inline]
    pub fn allows_festivals(&self, day: &Day) -> bool {
        self.festivals.as_ref().is_none_or(|names| {
            let is_listed = |festival: &&str| names.iter().any(|name| name == festival);
            day.festivals().iter().any(|it| names.is_empty() || is_listed(it))
        })
    }

    /// Those that it sets, with their flags.
    pub fn sky_conditions(&self) -> impl Iterator<Item = (SkyCondition, i64)> {
        self.sky.into_iter().filter(|(_, flags)| *flags != 0)
    }

    pub fn sky_flags(&self, condition: SkyCondition) -> i64 {
        self.sky.iter().find(|(own, _)| *own == condition).map_or(0, |(_, flags)| *flags)
    }

    /// Whether it plainly holds on each day on which `other` does. It may miss some that do.
    pub fn has_each_day_of(&self, other: &Self) -> bool {
        flags::include(self.weekdays, other.weekdays)
            && flags::include(self.seasons, other.seasons)
            && (self.dates.is_none() || self.dates == other.dates)
            && (self.festivals.is_none() || self.festivals == other.festivals)
    }
}

/// Counts of this thread's work, so that tests of cost need no clock.
#[cfg(test)]
pub(crate) mod work {
    use std::cell::Cell;

    thread_local! {
        /// Periods checked against a calendar.
        pub static CHECKS: Cell<usize> = const { Cell::new(0) };
        /// Rules tested at an instant.
        pub static TESTS: Cell<usize> = const { Cell::new(0) };
        /// Questions about the sun, a moon or the weather.
        pub static SKY_READS: Cell<usize> = const { Cell::new(0) };
    }
}
