//! A period as its author wrote it down, and the checks on it.

use std::ops::RangeInclusive;

use clock::{Calendar, DayShape, Refusal, Span, require_within};

use super::flags::Flags;
use crate::almanac::moons::require_moon;

pub(super) const MOST_PERIODS: usize = 1000;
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

impl Period {
    /// Refuses a list of too many periods.
    pub fn check_count(count: usize) -> Result<(), Refusal> {
        require_within("the number of periods", count, 0..=MOST_PERIODS).map(drop)
    }

    /// Refuses what `calendar` doesn't have.
    pub fn check(&self, calendar: &Calendar) -> Result<(), Refusal> {
        let day_hours = calendar.day_shape().hours_per_day() as f64;
        require_within("from_hour", self.from_hour, 0.0..=day_hours)?;
        require_within("to_hour", self.to_hour, 0.0..=day_hours)?;
        for (kind, flags) in [
            (Flags::Phases, self.phases),
            (Flags::Weekdays, self.weekdays),
            (Flags::Seasons, self.seasons),
            (Flags::MoonPhases, self.moon_phases),
            (Flags::WeatherKinds, self.weather_kinds),
        ] {
            if flags != 0 {
                require_within(kind.property(), flags, 0..=kind.all(calendar))?;
            }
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
        let last_month = if to_month == 0 { from_month } else { to_month };
        for (name, day, month) in
            [("from_day", self.from_date[1], from_month), ("to_day", self.to_date[1], last_month)]
        {
            if day != 0 {
                require_within(name, day, days(month))?;
            }
        }
        require_moon(calendar, self.moon)?;
        self.festivals.iter().try_for_each(|it| calendar.require_festival("each of festivals", it))
    }
}

/// The start of the first minute that is not before `hour`, or the day's end.
pub fn time_of_hour(shape: DayShape, hour: f64) -> Span {
    let minutes = (hour - ROUNDING_HOURS) * shape.minutes_per_hour() as f64;
    (shape.minute() * minutes.ceil() as i64).min(shape.day())
}
