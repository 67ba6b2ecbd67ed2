//! When the sun next rises, sets or ends a twilight.

use astro::{ASTRONOMICAL_DEGREES, CIVIL_DEGREES, NAUTICAL_DEGREES, SUNRISE_DEGREES};
use clock::{AlarmRule, Calendar, Held, Instant, SkyEvent, Span, SunEvent};

use super::Almanac;
use super::half_day::HalfDay;
use crate::phase::Phase;

/// The times of sunrise, sunset and the other sun events on one local date.
///
/// ```
/// let times = cycle::Cycle::default().now().sun_times();
/// let sunrise = times.hours.iter().find(|(event, _)| *event == cycle::SunEvent::Sunrise);
/// assert!(sunrise.is_some_and(|(_, hours)| (5.5..6.0).contains(hours)));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct SunTimes {
    /// Each event that happens on that date, with the time of day, in hours, when it first does.
    pub hours: Vec<(SunEvent, f64)>,
    /// The sun is up all day.
    pub always_up: bool,
    /// The sun is down all day.
    pub always_down: bool,
}

impl Almanac {
    pub(crate) fn sun_times(&self, day_index: i64) -> SunTimes {
        let [start, end] =
            [day_index, day_index + 1].map(|day| self.clock.instant_on(day, Span::ZERO));
        let hours: Vec<_> = SunEvent::NAMED
            .iter()
            .filter_map(|(_, event)| {
                let instant =
                    self.sun_event_between(SkyEvent::Sun(*event), start - Span::MICROSECOND, end)?;
                let (_, since_midnight) = self.clock.read(instant);
                Some((*event, since_midnight.in_units_of(self.clock.shape().hour())))
            })
            .collect();
        let stays =
            !hours.iter().any(|(event, _)| matches!(event, SunEvent::Sunrise | SunEvent::Sunset));
        let is_up = self.phase_at(start).value == Phase::Day;
        SunTimes { hours, always_up: stays && is_up, always_down: stays && !is_up }
    }

    /// How long the sun is up on a local date.
    pub(crate) fn daylight(&self, day_index: i64) -> Span {
        let [mut instant, end] =
            [day_index, day_index + 1].map(|day| self.clock.instant_on(day, Span::ZERO));
        let mut daylight = Span::ZERO;
        while instant < end {
            let is_up = self.sun_above(SUNRISE_DEGREES, instant);
            daylight = daylight + (is_up.until.min(end) - instant) * i64::from(is_up.value);
            instant = is_up.until;
        }
        daylight
    }

    pub(crate) fn next_firing(&self, rule: &AlarmRule, after: Instant) -> Option<Instant> {
        rule.next_after(after, self.clock(), |event, after| match event {
            SkyEvent::Sun(named) => self.next_sun_event(event, named as usize, after),
            SkyEvent::SunAltitude { .. } => {
                self.next_sun_event(event, SunEvent::NAMED.len(), after)
            }
            SkyEvent::MoonPhase { moon, phase_millionths } => {
                self.next_moon_phase(moon as usize, phase_millionths as f64 / 1e6, after)
            }
        })
    }

    /// The first `event` later than `after`. `None` if it doesn't happen within a year.
    fn next_sun_event(
        &self,
        event: SkyEvent,
        cache_slot: usize,
        after: Instant,
    ) -> Option<Instant> {
        let known = &mut self.sun_events.borrow_mut().0[cache_slot];
        if let Some((_, known)) = known.filter(|known| known.0 == event && known.1.covers(after)) {
            return known.value;
        }
        let year = self.day().scaled(match self.clock.calendar() {
            Calendar::Gregorian => 366.0,
            Calendar::Invented(calendar) => calendar.mean_year_days(),
        });
        let value = self.sun_event_between(event, after, after + year + self.day() * 2);
        *known = Some((event, Held { value, from: after, until: value.unwrap_or(after + year) }));
        value
    }

    fn sun_event_between(&self, event: SkyEvent, after: Instant, end: Instant) -> Option<Instant> {
        // Noon can lie a little to either side of the highest point.
        (self.half_day_at(after).index - 1..)
            .map(|index| self.half_day(index))
            .take_while(|half_day| half_day.starts() < end + self.day())
            .filter_map(|half_day| match event {
                SkyEvent::Sun(event) => self.sun_event_in(&half_day, event),
                SkyEvent::SunAltitude { microdegrees, rising }
                    if half_day.is_rising() == rising =>
                {
                    self.crossing(&half_day, microdegrees as f64 / 1e6)
                }
                _ => None,
            })
            .find(|instant| *instant > after)
            .filter(|instant| *instant < end)
    }

    fn sun_event_in(&self, half_day: &HalfDay, event: SunEvent) -> Option<Instant> {
        let (degrees, rising) = match event {
            SunEvent::Noon if half_day.index % 2 == 0 => return None,
            SunEvent::Noon if self.fixed_hours.is_some() => return Some(half_day.starts()),
            SunEvent::Noon => return Some(self.instant(self.heavens.transit_days(half_day.index))),
            SunEvent::Sunrise => (SUNRISE_DEGREES, true),
            SunEvent::Sunset => (SUNRISE_DEGREES, false),
            SunEvent::CivilDawn => (CIVIL_DEGREES, true),
            SunEvent::CivilDusk => (CIVIL_DEGREES, false),
            SunEvent::NauticalDawn => (NAUTICAL_DEGREES, true),
            SunEvent::NauticalDusk => (NAUTICAL_DEGREES, false),
            SunEvent::AstronomicalDawn => (ASTRONOMICAL_DEGREES, true),
            SunEvent::AstronomicalDusk => (ASTRONOMICAL_DEGREES, false),
        };
        if half_day.is_rising() == rising { self.crossing(half_day, degrees) } else { None }
    }
}
