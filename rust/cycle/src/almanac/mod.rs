//! The clock and the sky of one place: what is true at any instant, with no notion of "now".

mod cache;
mod dates;
mod fixed_hours;
mod half_day;
mod moon_orbits;
pub(crate) mod moon_times;
pub(crate) mod moons;
mod pace;
pub(crate) mod sun_events;

use std::cell::{Cell, RefCell};
use std::ops::Range;

use astro::{CircularOrbit, Direction, Heavens, Observer, Orbit, View};
use clock::{Calendar, Clock, Date, Held, Instant, MOST_MOONS, Refusal, Season, Span};

use crate::settings::{MoonSettings, Place};
use cache::{HalfDayCache, SunEventCache};
use fixed_hours::FixedHours;

/// Answers questions about any date or instant, whatever the clock shows. Its caches make it
/// faster, and never change an answer.
///
/// ```
/// use cycle::{Cycle, Date};
///
/// let cycle = Cycle::default();
/// let new_year = cycle.almanac().add_days(Date::new(2024, 12, 31), 1)?;
/// assert_eq!(cycle.almanac().weekday_of(new_year)?, 3, "a Wednesday");
/// # Ok::<(), cycle::Refusal>(())
/// ```
#[derive(Debug)]
pub struct Almanac {
    clock: Clock,
    place: Place,
    moon: MoonSettings,
    heavens: Heavens,
    fixed_hours: Option<FixedHours>,
    half_days: RefCell<HalfDayCache>,
    sun_events: RefCell<SunEventCache>,
    low_sun: Cell<Option<Held<bool>>>,
    named_moon_phases: Box<[Cell<Option<Held<i64>>>; MOST_MOONS]>,
}

impl Almanac {
    pub(crate) fn new(
        calendar: Calendar,
        place: Place,
        moon: MoonSettings,
    ) -> Result<Self, Refusal> {
        Ok(Self::of(Clock::new(calendar, place.check()?), place, moon))
    }

    /// `clock` must be in the zone of `place`, which must be valid.
    pub(crate) fn of(clock: Clock, place: Place, moon: MoonSettings) -> Self {
        let (orbit, longitude) = match clock.calendar() {
            Calendar::Gregorian => (Orbit::earth(), place.sun_longitude()),
            Calendar::Invented(calendar) => {
                let orbit = CircularOrbit {
                    year_days: calendar.mean_year_days(),
                    equinox_days: calendar.spring_equinox_day_index() as f64 + 0.5,
                    tilt_degrees: calendar.spec().axial_tilt_degrees,
                    moon: moon_orbits::first_orbit(calendar),
                };
                (Orbit::circular(orbit), 0.0)
            }
        };
        Self {
            heavens: Heavens::new(orbit, Observer::new(place.latitude, longitude)),
            fixed_hours: place.fixed_daylight.then(|| FixedHours::new(&place, &clock)),
            half_days: RefCell::default(),
            sun_events: RefCell::default(),
            low_sun: Cell::default(),
            named_moon_phases: Box::default(),
            clock,
            place,
            moon,
        }
    }

    /// The calendar and the time zone, which turn instants into dates and times.
    #[inline]
    pub fn clock(&self) -> &Clock {
        &self.clock
    }

    /// The calendar whose dates it answers in.
    pub fn calendar(&self) -> &Calendar {
        self.clock.calendar()
    }

    /// The settings of the place.
    pub fn place(&self) -> &Place {
        &self.place
    }

    /// The settings of the moon.
    pub fn moon_settings(&self) -> MoonSettings {
        self.moon
    }

    /// Under fixed daylight, sunrise and sunset, both counted from the midnight before sunrise.
    pub(crate) fn fixed_day(&self) -> Option<Range<Span>> {
        self.fixed_hours.as_ref().map(FixedHours::day)
    }

    pub(crate) fn is_southern(&self) -> bool {
        self.place.latitude < 0.0
    }

    pub(crate) fn date_and_season(&self, day_index: i64) -> (Date, Season) {
        let date = self.clock.calendar().date(day_index);
        (date, self.clock.calendar().season(date, self.is_southern()))
    }

    /// Day 1 starts on the calendar's day 0.
    pub(crate) fn day_number_at(&self, instant: Instant) -> Held<i64> {
        let start = self.clock.shape().wrap_hours(self.place.day_start_hour);
        let (next_day_index, until) = self.clock.next_daily(start, instant);
        let from = self.clock.instant_on(next_day_index - 1, start);
        Held { value: next_day_index, from, until }
    }

    pub(crate) fn sun(&self, instant: Instant) -> Direction {
        let days = self.days(instant);
        match &self.fixed_hours {
            None => self.heavens.sun(days),
            Some(hours) => self.heavens.fixed_sun(days, hours.arc(instant)),
        }
    }

    /// The sun, the moon and the stars at an instant.
    pub fn view(&self, instant: Instant) -> View<'_> {
        let days = self.days(instant);
        let view = match &self.fixed_hours {
            None => self.heavens.view(days),
            Some(hours) => self.heavens.fixed_view(days, hours.arc(instant)),
        };
        if self.moon.is_full_every_night { view.with_moon_opposite() } else { view }
    }

    /// The north celestial pole, about which the sky turns.
    pub fn pole(&self) -> Direction {
        match &self.fixed_hours {
            None => self.heavens.observer().pole(),
            Some(_) => self.heavens.fixed_observer().pole(),
        }
    }

    /// The instant of a `total_seconds`. `name` is used in the error message.
    pub fn instant_at(&self, name: &str, total_seconds: f64) -> Result<Instant, Refusal> {
        if total_seconds.is_nan() {
            return Err(Refusal::argument(name, "a number", total_seconds));
        }
        self.clock.check(name, Instant::EPOCH + Span::from_seconds(total_seconds))
    }

    pub(crate) fn weather_year(&self) -> weather::Year {
        weather::Year::of(&self.clock, self.place.latitude)
    }

    /// Game hours from the calendar's epoch to an instant.
    pub fn hours_since_epoch(&self, instant: Instant) -> f64 {
        (instant - Instant::EPOCH).in_units_of(self.clock.shape().hour())
    }

    fn days(&self, instant: Instant) -> f64 {
        (instant - Instant::EPOCH).in_units_of(self.day())
    }

    fn instant(&self, days: f64) -> Instant {
        Instant::EPOCH + self.day().scaled(days)
    }

    #[inline]
    pub(crate) fn day(&self) -> Span {
        self.clock.shape().day()
    }
}
