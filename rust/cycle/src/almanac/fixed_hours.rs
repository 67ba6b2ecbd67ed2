//! A designer's hours of sunrise and sunset, as instants.

use std::cell::RefCell;
use std::ops::Range;

use astro::FixedArc;
use clock::{Clock, Instant, Span};

use super::cache::remembered;
use crate::settings::Place;

/// Equal hours would leave no day or no night, so each lasts this share of a day at least.
const SHORTEST_SHARE: f64 = 1.0 / 1440.0;

/// Sunrise and sunset, both counted from the midnight before sunrise.
#[derive(Debug)]
pub(super) struct FixedHours {
    /// The sun rises once in each 24 hours, even when the zone skips or repeats a date.
    clock: Clock,
    sunrise: Span,
    sunset: Span,
    /// The latest few, by half day, since a named zone is slow to look up.
    crossings: RefCell<[Option<(i64, Instant)>; 4]>,
}

impl FixedHours {
    pub fn new(place: &Place, clock: &Clock) -> Self {
        let shape = clock.shape();
        let sunrise = shape.wrap_hours(place.fixed_sunrise_hour);
        let shortest = shape.day().scaled(SHORTEST_SHARE);
        let hours = place.fixed_sunset_hour - place.fixed_sunrise_hour;
        let length = match shape.wrap_hours(hours) {
            Span::ZERO if hours > 0.0 => shape.day(),
            length => length,
        };
        Self {
            clock: Clock::new(clock.calendar().clone(), clock.zone().without_date_line_moves()),
            sunrise,
            sunset: sunrise + length.clamp(shortest, shape.day() - shortest),
            crossings: RefCell::default(),
        }
    }

    pub fn day(&self) -> Range<Span> {
        self.sunrise..self.sunset
    }

    /// The sunrise (an even index) or the sunset (an odd one) within a half day.
    pub fn horizon_crossing(&self, half_day: i64) -> Instant {
        let time = if half_day % 2 == 0 { self.sunrise } else { self.sunset };
        let crossings = &mut *self.crossings.borrow_mut();
        let slot = &mut crossings[half_day.rem_euclid(crossings.len() as i64) as usize];
        remembered(slot, half_day, || self.clock.instant_on(half_day.div_euclid(2), time))
    }

    /// The middle of the night (an even index) or of the day (an odd one).
    pub fn turning_point(&self, half_day: i64) -> Instant {
        let before = self.horizon_crossing(half_day - 1);
        before + (self.horizon_crossing(half_day) - before).scaled(0.5)
    }

    /// The half day of the last sunrise or sunset up to `instant`.
    pub fn last_crossing(&self, instant: Instant) -> i64 {
        let sunrise = 2 * (self.clock.next_daily(self.sunrise, instant).0 - 1);
        sunrise + i64::from(self.horizon_crossing(sunrise + 1) <= instant)
    }

    pub fn arc(&self, instant: Instant) -> FixedArc {
        let half_day = self.last_crossing(instant);
        let start = self.horizon_crossing(half_day);
        let length = self.horizon_crossing(half_day + 1) - start;
        let share = (instant - start).in_units_of(length);
        if half_day % 2 == 0 { FixedArc::Day(share) } else { FixedArc::Night(share) }
    }
}
