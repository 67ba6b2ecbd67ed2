//! Recurring stretches of time, such as opening hours, and which of several applies.

use std::cell::{Ref, RefCell};
use std::ops::RangeInclusive;
use std::sync::Arc;

use clock::{Calendar, Date, Held, Instant, Refusal, Span, require_within};
use weather::{Forecaster, Kind};

use crate::almanac::Almanac;
use crate::almanac::moons::require_moon;

const MOST_PERIODS: usize = 1000;
/// A float can't store 18.1 exactly. This margin makes sure that it still means 18:06.
const ROUNDING_HOURS: f64 = 1e-5;

/// The times at which all of some conditions hold. A field at its default sets no condition.
///
/// A set of flags has bit `n` for the value `n`.
///
/// ```
/// use cycle::{Cycle, Period};
///
/// let mut cycle = Cycle::default();
/// let open = Period { from_hour: 7.0, to_hour: 17.0, ..Period::default() };
/// let sundays = Period { weekdays: 0b1, priority: 1, ..Period::default() };
/// cycle.watch_periods(7, vec![open, sundays])?;
/// assert_eq!(cycle.period_at(7, cycle.instant()), Some(0), "it is Tuesday at 08:00");
/// # Ok::<(), cycle::Refusal>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Period {
    /// Of the periods that hold, the highest applies. Of equals, the first does.
    pub priority: i64,
    /// When it starts each day, to the minute.
    pub from_hour: f64,
    /// When it ends. If that is not after `from_hour`, it ends on the next day, and the conditions
    /// on the date are those of the day on which it started.
    pub to_hour: f64,
    /// Flags of [`Phase`](crate::Phase).
    pub phases: i64,
    /// Flags.
    pub weekdays: i64,
    /// Flags.
    pub seasons: i64,
    /// Its first month and day. Without any month, the days count in every month.
    pub from_date: [i64; 2],
    /// Its last month and day. Without a month, it is that of `from_date`.
    pub to_date: [i64; 2],
    /// The date must belong to a festival with one of these names.
    pub festivals: Vec<String>,
    /// The date must belong to some festival.
    pub any_festival: bool,
    /// The moon of `moon_phases`, from 0.
    pub moon: i64,
    /// Flags of the eight named phases, from new.
    pub moon_phases: i64,
    /// Flags of [`Kind`]. No weather counts as clear.
    pub weather_kinds: i64,
}

/// What periods depend on.
#[derive(Clone, Copy)]
pub(crate) struct Surroundings<'a> {
    pub almanac: &'a Almanac,
    pub forecaster: Option<&'a Forecaster>,
}

/// Periods that compete. One that the calendar can't have, as after a change of calendar, never
/// applies.
#[derive(Debug)]
pub(crate) struct PeriodList {
    periods: Vec<Period>,
    /// The calendar that was last asked about, and whether each period fits it.
    checked: RefCell<(Calendar, Vec<bool>)>,
}

impl PeriodList {
    pub fn new(periods: Vec<Period>, calendar: &Calendar) -> Result<Self, Refusal> {
        require_within("the number of periods", periods.len(), 0..=MOST_PERIODS)?;
        Ok(Self { checked: check_each(&periods, calendar).into(), periods })
    }

    pub fn fits(&self, calendar: &Calendar) -> bool {
        !self.fitting(calendar).contains(&false)
    }

    /// The index of the period that applies.
    pub fn applying(&self, around: Surroundings, instant: Instant) -> Held<Option<usize>> {
        let (periods, fitting) = (&self.periods, self.fitting(around.almanac.calendar()));
        let mut best = Held::always(None::<usize>);
        for (index, period) in periods.iter().enumerate().filter(|(index, _)| fitting[*index]) {
            if best.value.is_none_or(|best| periods[best].priority < period.priority) {
                let holds = period.holds(around, instant);
                best = best.during(&holds).with(if holds.value { Some(index) } else { best.value });
            }
        }
        best
    }

    fn fitting(&self, calendar: &Calendar) -> Ref<'_, [bool]> {
        // Comparing two invented calendars by value would take longer than the whole answer.
        let is_checked = match (&self.checked.borrow().0, calendar) {
            (Calendar::Invented(one), Calendar::Invented(other)) => Arc::ptr_eq(one, other),
            (one, other) => one == other,
        };
        if !is_checked {
            self.checked.replace(check_each(&self.periods, calendar));
        }
        Ref::map(self.checked.borrow(), |(_, fitting)| fitting.as_slice())
    }
}

fn check_each(periods: &[Period], calendar: &Calendar) -> (Calendar, Vec<bool>) {
    (calendar.clone(), periods.iter().map(|period| period.check(calendar).is_ok()).collect())
}

impl Period {
    /// Refuses what `calendar` doesn't have.
    pub fn check(&self, calendar: &Calendar) -> Result<(), Refusal> {
        let day_hours = calendar.day_shape().hours_per_day() as f64;
        require_within("from_hour", self.from_hour, 0.0..=day_hours)?;
        require_within("to_hour", self.to_hour, 0.0..=day_hours)?;
        for (name, flags, count) in [
            ("phases", self.phases, 4),
            ("weekdays", self.weekdays, calendar.week_days()),
            ("seasons", self.seasons, calendar.season_names().len() as i64),
            ("moon_phases", self.moon_phases, 8),
            ("weather_kinds", self.weather_kinds, Kind::Snow as i64 + 1),
        ] {
            require_within(name, flags, 0..=i64::MAX >> (63 - count.min(63)))?;
        }
        let from_month =
            require_within("from_month", self.from_date[0], 0..=calendar.month_count())?;
        let to_month = require_within("to_month", self.to_date[0], 0..=calendar.month_count())?;
        if from_month == 0 && to_month != 0 && self.from_date[1] != 0 {
            let allowed = "a month when from_day and to_month are set";
            return Err(Refusal::argument("from_month", allowed, from_month));
        }
        let days = |month: i64| -> RangeInclusive<i64> {
            0..=if month == 0 {
                calendar.longest_month_days()
            } else {
                calendar.most_days_in_month(month)
            }
        };
        require_within("from_day", self.from_date[1], days(from_month))?;
        require_within(
            "to_day",
            self.to_date[1],
            days(if to_month == 0 { from_month } else { to_month }),
        )?;
        require_moon(calendar, self.moon)?;
        self.festivals.iter().try_for_each(|it| calendar.require_festival("each of festivals", it))
    }

    fn holds(
        &self,
        Surroundings { almanac, forecaster }: Surroundings,
        instant: Instant,
    ) -> Held<bool> {
        let mut holds = self.holds_by_clock(almanac, instant);
        let mut narrow = |flags: i64, value: &dyn Fn() -> Held<i64>| {
            if holds.value && flags != 0 {
                let value = value();
                holds = holds.during(&value).with(has_flag(flags, value.value));
            }
        };
        narrow(self.phases, &|| {
            let phase = almanac.phase_at(instant);
            phase.with(phase.value as i64)
        });
        narrow(self.moon_phases, &|| {
            almanac.named_moon_phase(self.moon as usize, instant).unwrap_or(Held::always(-1))
        });
        narrow(self.weather_kinds, &|| {
            let kind = forecaster.map_or(Held::always(Kind::Clear), |it| it.kind(instant));
            kind.with(kind.value as i64)
        });
        holds
    }

    fn holds_by_clock(&self, almanac: &Almanac, instant: Instant) -> Held<bool> {
        let (shape, offset) = (almanac.clock().shape(), almanac.clock().zone().offset_at(instant));
        let [from, to] = [self.from_hour, self.to_hour].map(|hours| {
            let minutes = (hours - ROUNDING_HOURS) * shape.minutes_per_hour() as f64;
            (shape.minute() * minutes.ceil() as i64).min(shape.day())
        });
        let length = if to > from { to - from } else { to - from + shape.day() };
        let length = if length == Span::ZERO { shape.day() } else { length };
        let (day_index, since_start) = (instant.to_local(offset.value) - from).split(shape.day());
        let (start, is_within) = (instant - since_start, since_start < length);
        let [from, until] = if is_within { [Span::ZERO, length] } else { [length, shape.day()] }
            .map(|it| start + it);
        Held { value: is_within && self.holds_on(almanac, day_index), from, until }.during(&offset)
    }

    fn holds_on(&self, almanac: &Almanac, day_index: i64) -> bool {
        let calendar = almanac.calendar();
        let date = calendar.date(day_index);
        let is_listed = |name: &String| self.festivals.is_empty() || self.festivals.contains(name);
        (self.weekdays == 0
            || calendar.weekday(day_index).is_some_and(|it| has_flag(self.weekdays, it)))
            && (self.seasons == 0
                || has_flag(self.seasons, almanac.date_and_season(day_index).1.index))
            && self.includes(date)
            && (self.festivals.is_empty() && !self.any_festival
                || calendar.festivals_on(date).any(|festival| is_listed(&festival.name)))
    }

    fn includes(&self, date: Date) -> bool {
        let or = |number: i64, otherwise: i64| if number == 0 { otherwise } else { number };
        let first = self.from_date;
        let last = [or(self.to_date[0], first[0]), or(self.to_date[1], i64::MAX)];
        let today = [if last[0] == 0 { 0 } else { date.month }, date.day];
        if first <= last {
            (first..=last).contains(&today)
        } else {
            first <= today || today <= last
        }
    }
}

fn has_flag(flags: i64, value: i64) -> bool {
    (0..63).contains(&value) && flags >> value & 1 == 1
}
