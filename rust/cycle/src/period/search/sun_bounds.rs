//! Bounds on the sun's height, which settle the phase far from a sunrise without working one out.

use std::cell::Cell;
use std::f64::consts::PI;

use astro::{CIVIL_DEGREES, SUNRISE_DEGREES};
use clock::{Held, Instant, Span};

use crate::almanac::Almanac;
use crate::phase::Phase;

pub const NIGHT: i64 = 1 << Phase::Night as i64;
pub const DAWN: i64 = 1 << Phase::Dawn as i64;
pub const DAY: i64 = 1 << Phase::Day as i64;
pub const DUSK: i64 = 1 << Phase::Dusk as i64;

/// More than Earth's tilt in any of the calendar's years.
const EARTH_TILT_DEGREES: f64 = 25.0;
const EARTH_YEAR_DAYS: f64 = 365.2422;
/// With more tilt than this, the sun strays too far from the clock.
const MOST_TILT_DEGREES: f64 = 30.0;
/// More than the true sun is ever ahead of the mean sun, or behind it.
const MOST_STRAY_DEGREES: f64 = 8.0;
/// More than the true sun's speed round the year, as a multiple of its mean.
const MOST_SPEED_RATIO: f64 = 1.1;
/// Allows for parallax and for rounding.
const ALTITUDE_MARGIN_DEGREES: f64 = 0.5;
/// The sun's declination is read once for each of this many stretches of the year.
const STRETCHES: usize = 100;
/// A reading serves the same stretch in this many years, over which the seasons barely drift.
const REUSED_YEARS: i64 = 16;

/// How long the day is sure to last on each side of mean noon, and the night of mean midnight.
#[derive(Clone, Copy)]
pub struct SureSpans {
    pub half_day: Span,
    pub half_night: Span,
}

pub struct SunBounds<'a> {
    almanac: &'a Almanac,
    tilt_degrees: f64,
    /// How far mean solar time is ahead of a clock with no offset.
    pub lead: Span,
    stretch: Span,
    /// By stretch, each with the year that it was read in.
    readings: [Cell<Option<(i64, SureSpans)>>; STRETCHES],
}

impl<'a> SunBounds<'a> {
    /// None if the sun keeps fixed hours, or strays too far from the clock.
    pub fn of(almanac: &'a Almanac) -> Option<Self> {
        let (place, whole_day) = (almanac.place(), almanac.day());
        let (tilt_degrees, year_days, longitude) = match almanac.calendar().invented() {
            Some(it) => (it.spec().axial_tilt_degrees, it.mean_year_days(), 0.0),
            None => (EARTH_TILT_DEGREES, EARTH_YEAR_DAYS, place.sun_longitude()),
        };
        (!place.fixed_daylight && tilt_degrees <= MOST_TILT_DEGREES).then(|| Self {
            almanac,
            tilt_degrees,
            lead: whole_day.scaled(longitude / 360.0),
            stretch: whole_day.scaled(year_days / STRETCHES as f64),
            readings: [const { Cell::new(None) }; STRETCHES],
        })
    }

    /// The spans of the worst season.
    pub fn all_year(&self) -> SureSpans {
        let winter = -self.tilt_degrees.to_radians().copysign(self.almanac.place().latitude);
        // Only from the horizon up is midwinter's stay the shortest at every latitude.
        let stays_above =
            |degrees: f64| self.stays_above((degrees + ALTITUDE_MARGIN_DEGREES).max(0.0), winter);
        SureSpans {
            half_day: stays_above(SUNRISE_DEGREES),
            half_night: stays_above(-CIVIL_DEGREES),
        }
    }

    /// The flags of the phases that it may be. There is only one, except near twilight.
    pub fn phases_at(&self, instant: Instant) -> Held<i64> {
        let (spans, whole_day) = (self.spans_at(instant), self.almanac.day());
        let since_midnight = instant.to_local(self.lead).split(whole_day).1;
        let (SureSpans { half_day, half_night }, noon) = (spans.value, Span(whole_day.0 / 2));
        // Without a sure day and night, or with hasty seasons, the sun may turn during twilight.
        let is_steady = half_day.min(half_night) > Span::ZERO && self.stretch >= whole_day;
        let [morning, evening] =
            [DAWN, DUSK].map(|own| NIGHT | DAY | if is_steady { own } else { DAWN | DUSK });
        let (value, from, until) = match since_midnight {
            it if it < half_night => (NIGHT, Span::ZERO, half_night),
            it if it < noon - half_day => (morning, half_night, noon - half_day),
            it if it < noon + half_day => (DAY, noon - half_day, noon + half_day),
            it if it < whole_day - half_night => (evening, noon + half_day, whole_day - half_night),
            _ => (NIGHT, whole_day - half_night, whole_day + half_night),
        };
        let midnight = instant - since_midnight;
        Held { value, from: midnight + from, until: midnight + until }.during(&spans)
    }

    fn spans_at(&self, instant: Instant) -> Held<SureSpans> {
        let (index, since_start) = instant.to_local(Span::ZERO).split(self.stretch);
        let (from, year) = (instant - since_start, index.div_euclid(STRETCHES as i64));
        let slot = &self.readings[index.rem_euclid(STRETCHES as i64) as usize];
        let reading = slot.get().filter(|(read_in, _)| (year - read_in).abs() < REUSED_YEARS);
        let reading = reading.unwrap_or_else(|| (year, self.read(from + Span(self.stretch.0 / 2))));
        slot.set(Some(reading));
        Held { value: reading.1, from, until: from + self.stretch }
    }

    fn read(&self, mid_stretch: Instant) -> SureSpans {
        let declination = self.almanac.sun(mid_stretch).0.dot(self.almanac.pole().0).asin();
        // The altitude at an hour changes by no more than the declination does in half a stretch.
        let margin =
            ALTITUDE_MARGIN_DEGREES + self.tilt_degrees * PI / STRETCHES as f64 * MOST_SPEED_RATIO;
        SureSpans {
            half_day: self.stays_above(SUNRISE_DEGREES + margin, declination),
            // The night is the day of the point opposite the sun.
            half_night: self.stays_above(margin - CIVIL_DEGREES, -declination),
        }
    }

    /// How long after its mean time of culmination a body is sure to stay above an altitude.
    fn stays_above(&self, altitude_degrees: f64, declination_radians: f64) -> Span {
        let (latitude_sine, latitude_cosine) = self.almanac.place().latitude.to_radians().sin_cos();
        let cosine = (altitude_degrees.to_radians().sin()
            - latitude_sine * declination_radians.sin())
            / (latitude_cosine * declination_radians.cos());
        let hour_angle_degrees = cosine.clamp(-1.0, 1.0).acos().to_degrees() - MOST_STRAY_DEGREES;
        self.almanac.day().scaled(hour_angle_degrees.max(0.0) / 360.0)
    }
}
