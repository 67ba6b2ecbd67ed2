//! When an alarm is due.
//!
//! An alarm fires when time passes forward through one of its rule's instants. It doesn't remember
//! having fired, so it fires again if the clock is set back. A jump never fires it.

use crate::{Clock, Date, Instant, LocalTime, Span, YEARS};

/// Sunrise, sunset, noon, and the dawn and dusk of each twilight.
///
/// ```
/// assert_eq!(clock::SunEvent::from_name("civil_dawn"), Ok(clock::SunEvent::CivilDawn));
/// assert!(clock::SunEvent::from_name("lunch").is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names are the almanac's")]
pub enum SunEvent {
    Sunrise,
    Sunset,
    Noon,
    CivilDawn,
    CivilDusk,
    NauticalDawn,
    NauticalDusk,
    AstronomicalDawn,
    AstronomicalDusk,
}

impl SunEvent {
    /// Every event, with the name that scripts and saved states use for it.
    pub const NAMED: [(&str, Self); 9] = [
        ("sunrise", Self::Sunrise),
        ("sunset", Self::Sunset),
        ("noon", Self::Noon),
        ("civil_dawn", Self::CivilDawn),
        ("civil_dusk", Self::CivilDusk),
        ("nautical_dawn", Self::NauticalDawn),
        ("nautical_dusk", Self::NauticalDusk),
        ("astronomical_dawn", Self::AstronomicalDawn),
        ("astronomical_dusk", Self::AstronomicalDusk),
    ];

    /// Its name in [`Self::NAMED`].
    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }

    /// The event with a name from [`Self::NAMED`].
    pub fn from_name(name: &str) -> Result<Self, crate::Refusal> {
        let found = Self::NAMED.iter().find(|(known, _)| *known == name);
        found.map(|(_, event)| *event).ok_or_else(|| {
            let names = Self::NAMED.map(|(name, _)| name).join(", ");
            crate::Refusal::argument("event", format!("one of {names}"), name)
        })
    }
}

/// The instants at which an alarm fires. A `time` is the span since midnight.
///
/// ```
/// use clock::{AlarmRule, Calendar, Clock, Instant, Span, TimeZone};
///
/// let utc = Clock::new(Calendar::Gregorian, TimeZone::UTC);
/// let sundays = AlarmRule::Weekly { weekday: 0, time: Span::ZERO };
/// let due = sundays.next_after(Instant::EPOCH, &utc, |_, _| None).unwrap();
/// assert_eq!(due.seconds(), 3.0 * 86_400.0, "1970 began on a Thursday");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each variant explains its fields")]
pub enum AlarmRule {
    /// At one instant.
    Once(Instant),
    /// When the clock first reaches one local date and time.
    At(LocalTime),
    /// At `first`, and each `period` after it.
    Every { first: Instant, period: Span },
    /// Each day.
    Daily { time: Span },
    /// On one day of each week.
    Weekly { weekday: i64, time: Span },
    /// On one day of each year. A leap day falls on its month's last day in other years.
    Yearly { month: i64, day: i64, time: Span },
    /// `offset` after each occurrence of `event`.
    Solar { event: SunEvent, offset: Span },
}

impl AlarmRule {
    /// The first firing later than `after`. `next_sun_event` must give the first such sun event
    /// after an instant.
    pub fn next_after(
        &self,
        after: Instant,
        clock: &Clock,
        next_sun_event: impl FnOnce(SunEvent, Instant) -> Option<Instant>,
    ) -> Option<Instant> {
        let calendar = clock.calendar();
        // A rule made under another calendar may name a time that this one lacks.
        let times = Span::ZERO..clock.shape().day();
        let next_day = |time: Span| times.contains(&time).then(|| clock.next_daily(time, after));
        let due = match *self {
            Self::Once(instant) => instant,
            Self::At(local) => clock.zone().first_reaching(local),
            Self::Every { first, .. } if first > after => first,
            Self::Every { period, .. } if period <= Span::ZERO => return None,
            Self::Every { first, period } => after + period - Span((after - first).0 % period.0),
            Self::Daily { time } => next_day(time)?.1,
            Self::Weekly { weekday, .. } if !(0..calendar.week_days()).contains(&weekday) => {
                return None;
            }
            Self::Weekly { weekday, time } => {
                let (day_index, _) = next_day(time)?;
                let wait_days =
                    (weekday - calendar.weekday(day_index)).rem_euclid(calendar.week_days());
                clock.instant_on(day_index + wait_days, time)
            }
            Self::Yearly { month, .. } if !(1..=calendar.month_count()).contains(&month) => {
                return None;
            }
            Self::Yearly { month, day, time } => {
                let (earliest, _) = next_day(time)?;
                let day_index = (calendar.date(earliest).year..=*YEARS.end())
                    .map(|year| calendar.day_index(calendar.fit(Date::new(year, month, day))))
                    .find(|day_index| *day_index >= earliest)?;
                clock.instant_on(day_index, time)
            }
            Self::Solar { event, offset } => next_sun_event(event, after - offset)? + offset,
        };
        (due > after).then_some(due)
    }

    /// Moves a `Once` or `Every` rule by `shift`. Its wait then keeps its length when a new zone or
    /// calendar moves the present instant by `shift`.
    pub fn shift(&mut self, shift: Span) {
        if let Self::Once(instant) | Self::Every { first: instant, .. } = self {
            *instant = *instant + shift;
        }
    }
}
