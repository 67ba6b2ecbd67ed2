//! When an alarm is due.
//!
//! An alarm fires when time passes forward through one of its rule's instants. It doesn't remember
//! having fired, so it fires again if the clock is set back. A jump never fires it.

use std::sync::Arc;

use crate::{Clock, Date, Instant, LocalTime, Span, YEARS};

/// Sunrise, sunset, noon, and the dawn and dusk of each twilight.
///
/// ```
/// assert_eq!(clock::SunEvent::from_name("civil_dawn"), Ok(clock::SunEvent::CivilDawn));
/// assert!(clock::SunEvent::from_name("lunch").is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each name is the usual term in astronomy")]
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

    /// The name that scripts and saved states use for this event.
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

/// Something that happens in the sky, which an alarm can wait for.
///
/// ```
/// let full_moon = clock::SkyEvent::MoonPhase { moon: 0, phase_millionths: 500_000 };
/// assert_ne!(full_moon, clock::SkyEvent::Sun(clock::SunEvent::Noon));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each variant explains its fields")]
pub enum SkyEvent {
    /// One of the sun's named events.
    Sun(SunEvent),
    /// The sun's centre climbs or sinks through an altitude.
    SunAltitude { microdegrees: i64, rising: bool },
    /// A moon, counted from 0, reaches a share of its period since it was new.
    MoonPhase { moon: i64, phase_millionths: i64 },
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
#[derive(Clone, Debug, PartialEq, Eq)]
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
    /// On one day of each month, or on the last day of a shorter month.
    Monthly { day: i64, time: Span },
    /// On the first day of each festival of this name.
    Festival { name: Arc<str>, time: Span },
    /// On one day of each year. A leap day falls on its month's last day in other years.
    Yearly { month: i64, day: i64, time: Span },
    /// `offset` after each occurrence of `event`.
    Sky { event: SkyEvent, offset: Span },
}

impl AlarmRule {
    /// At each occurrence of `event`.
    pub fn at(event: SkyEvent) -> Self {
        Self::Sky { event, offset: Span::ZERO }
    }

    /// The first firing later than `after`. `next_sky_event` must give the first such event
    /// after an instant.
    pub fn next_after(
        &self,
        after: Instant,
        clock: &Clock,
        next_sky_event: impl FnOnce(SkyEvent, Instant) -> Option<Instant>,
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
            Self::Weekly { weekday, time } => {
                clock.instant_on(calendar.next_weekday(weekday, next_day(time)?.0)?, time)
            }
            Self::Monthly { day, time } => {
                let (earliest, _) = next_day(time)?;
                let in_month = |date: Date| calendar.day_index(calendar.fit(Date { day, ..date }));
                let this_month = calendar.date(earliest);
                let days_left =
                    calendar.days_in_month(this_month.year, this_month.month) - this_month.day;
                let months = [this_month, calendar.date(earliest + days_left + 1)];
                clock.instant_on(months.map(in_month).into_iter().find(|it| *it >= earliest)?, time)
            }
            Self::Festival { ref name, time } => {
                let earliest = next_day(time)?.0;
                clock.instant_on(calendar.invented()?.next_festival_start(name, earliest)?, time)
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
            Self::Sky { event, offset } => next_sky_event(event, after - offset)? + offset,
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
