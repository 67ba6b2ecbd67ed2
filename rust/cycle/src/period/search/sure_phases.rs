//! The hours round noon that are day in every season, and those round midnight that are night.
//!
//! A search needs no sunrise to know the phase in those hours, and sunrises are slow to work out.

use std::ops::Range;

use astro::{CIVIL_DEGREES, SUNRISE_DEGREES};
use clock::{Instant, Span};

use crate::almanac::Almanac;
use crate::phase::Phase;

/// More than Earth's tilt in any of the calendar's years.
const EARTH_TILT_DEGREES: f64 = 25.0;
/// With more tilt than this, the sun strays too far from the clock.
const MOST_TILT_DEGREES: f64 = 30.0;
/// More than the true sun is ever ahead of the mean sun, or behind it.
const MOST_STRAY_DEGREES: f64 = 8.0;
/// Allows for parallax and for rounding.
const ALTITUDE_MARGIN_DEGREES: f64 = 0.5;

pub struct SurePhases {
    whole_day: Span,
    /// How far mean solar time is ahead of the clock, which daylight saving changes.
    least_lead: Span,
    most_lead: Span,
    /// How long the day is sure to last on each side of noon, and the night of midnight.
    half_day: Span,
    half_night: Span,
}

impl SurePhases {
    pub fn of(almanac: &Almanac, within: &Range<Instant>) -> Option<Self> {
        let (place, whole_day) = (almanac.place(), almanac.day());
        let (tilt_degrees, longitude) = match almanac.calendar().invented() {
            Some(calendar) => (calendar.spec().axial_tilt_degrees, 0.0),
            None => (EARTH_TILT_DEGREES, place.sun_longitude()),
        };
        if place.fixed_daylight || tilt_degrees > MOST_TILT_DEGREES {
            return None;
        }
        let (tilt, latitude) = (tilt_degrees.to_radians(), place.latitude.abs().to_radians());
        // How long after its highest point the sun stays above an altitude, in the worst season.
        let stays_above = |degrees: f64| {
            let height = (degrees + ALTITUDE_MARGIN_DEGREES).max(0.0).to_radians().sin();
            let cosine = (height + latitude.sin() * tilt.sin()) / (latitude.cos() * tilt.cos());
            let hour_angle_degrees = cosine.min(1.0).acos().to_degrees() - MOST_STRAY_DEGREES;
            whole_day.scaled(hour_angle_degrees.max(0.0) / 360.0)
        };
        let zone = almanac.clock().zone();
        let offsets = std::iter::successors(Some(zone.offset_at(within.start)), |it| {
            (it.until < within.end).then(|| zone.offset_at(it.until))
        });
        let leads: Vec<_> =
            offsets.map(|it| whole_day.scaled(longitude / 360.0) - it.value).collect();
        Some(Self {
            whole_day,
            least_lead: *leads.iter().min()?,
            most_lead: *leads.iter().max()?,
            half_day: stays_above(SUNRISE_DEGREES),
            // The night is the day of the point opposite the sun.
            half_night: stays_above(-CIVIL_DEGREES),
        })
    }

    /// The phase that some hours of the clock have on every day, if there is one.
    pub fn throughout(&self, time: &Range<Span>) -> Option<Phase> {
        let (start, end) = (time.start + self.least_lead, time.end + self.most_lead);
        let noon = Span(self.whole_day.0 / 2);
        let is_around = |middle: Span, half: Span| {
            let since_first = Span((start - (middle - half)).0.rem_euclid(self.whole_day.0));
            since_first + (end - start) <= half * 2
        };
        if is_around(noon, self.half_day) {
            return Some(Phase::Day);
        }
        is_around(Span::ZERO, self.half_night).then_some(Phase::Night)
    }
}

#[cfg(test)]
mod tests {
    use clock::{Calendar, CalendarSpec};

    use super::*;
    use crate::settings::{MoonSettings, Place};

    #[test]
    fn a_sure_phase_is_the_true_one_in_any_place_and_year() {
        let (mut rng, mut sure_count) = (fastrand::Rng::with_seed(1), 0);
        for case in 0..20_000 {
            let spec =
                CalendarSpec { axial_tilt_degrees: rng.f64() * 35.0, ..CalendarSpec::default() };
            let calendar =
                if case % 2 == 0 { Ok(Calendar::Gregorian) } else { Calendar::invent(spec) };
            let (latitude, longitude) = (rng.f64() * 180.0 - 90.0, rng.f64() * 360.0 - 180.0);
            let time_zone = ["", "Europe/Berlin", "Pacific/Apia"][case % 3].into();
            let place = Place { latitude, longitude, time_zone, ..Place::default() };
            let almanac = calendar.and_then(|it| Almanac::new(it, place, MoonSettings::default()));
            let almanac = almanac.expect("a valid world");
            let day = almanac.day() * rng.i64(almanac.calendar().day_range());
            let instant = Instant::EPOCH + day + almanac.day().scaled(rng.f64());
            let time = almanac.clock().read(instant).1;
            let sure_phases =
                SurePhases::of(&almanac, &(instant - almanac.day() * 400..instant + Span::SECOND));
            let Some(phase) =
                sure_phases.and_then(|it| it.throughout(&(time..time + Span::MICROSECOND)))
            else {
                continue;
            };
            assert_eq!(almanac.phase_at(instant).value, phase, "{latitude} {instant:?}");
            sure_count += 1;
        }
        assert!(sure_count > 1500, "{sure_count}");
    }
}
