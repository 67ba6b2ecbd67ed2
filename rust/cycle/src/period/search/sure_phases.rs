//! The phases that each hour of the clock can have, in any season.
//!
//! A search needs no sunrise to rule out the others, and sunrises are slow to work out.

use std::ops::Range;

use clock::{Held, Instant, Span};

use super::sun_bounds::{DAWN, DAY, DUSK, NIGHT, SunBounds, SureSpans};
use crate::almanac::Almanac;

const ANY_PHASE: i64 = NIGHT | DAWN | DAY | DUSK;
/// Under fixed daylight the sun sinks at least 19 degrees, at an even pace round its circle. So a
/// twilight is shorter than this share of the night, at any latitude and with any tilt.
const MOST_FIXED_TWILIGHT_SHARE: f64 = 0.19;

pub struct SurePhases {
    whole_day: Span,
    /// Hours of the clock, which may be empty or cross midnight, with the flags of their phases.
    /// Where they overlap, a phase must be in each.
    hours: Vec<(Range<Span>, i64)>,
}

impl SurePhases {
    pub fn of(almanac: &Almanac, within: &Range<Instant>) -> Option<Self> {
        let (zone, whole_day) = (almanac.clock().zone(), almanac.day());
        // A change of offset just outside the search may still move a fixed sunrise within it.
        let offsets = std::iter::successors(Some(zone.offset_at(within.start - whole_day)), |it| {
            (it.until < within.end + whole_day).then(|| zone.offset_at(it.until))
        });
        let offsets: Vec<_> = offsets.map(|it| it.value).collect();
        let (least, most) = (*offsets.iter().min()?, *offsets.iter().max()?);
        let hours = if let Some(day) = almanac.fixed_day() {
            // A sunrise in an hour that the clock skips or repeats is off by up to that hour.
            let inner = |start: Span, end: Span| start + (most - least)..end - (most - least);
            let next_sunrise = day.start + whole_day;
            let longest_night = next_sunrise - day.end + (most - least);
            let twilight = longest_night.scaled(MOST_FIXED_TWILIGHT_SHARE);
            vec![
                (inner(day.start, day.end), DAY),
                (inner(day.end, next_sunrise), ANY_PHASE - DAY),
                (inner(day.start, next_sunrise - twilight), ANY_PHASE - DAWN),
                (inner(day.end + twilight, day.end + whole_day), ANY_PHASE - DUSK),
            ]
        } else {
            let bounds = SunBounds::of(almanac)?;
            let SureSpans { half_day, half_night } = bounds.all_year();
            let around = |middle: Span, half: Span| {
                middle - half - bounds.lead + most..middle + half - bounds.lead + least
            };
            vec![
                (around(Span(whole_day.0 / 2), half_day), DAY),
                (around(Span::ZERO, half_night), NIGHT),
            ]
        };
        Some(Self { whole_day, hours })
    }

    /// The flags of the phases that some hours of the clock can have, unless they can have any.
    pub fn throughout(&self, time: &Range<Span>) -> Option<i64> {
        let is_within = |hours: &Range<Span>| {
            self.since_start_of(hours, time.start) + (time.end - time.start)
                <= hours.end - hours.start
        };
        let flags = self.hours.iter().filter(|(hours, _)| is_within(hours)).map(|(_, it)| *it);
        flags.reduce(|one, other| one & other)
    }

    /// The flags of the phases that it may be, on the day with this `midnight`.
    pub fn phases_at(&self, midnight: Instant, instant: Instant) -> Held<i64> {
        let mut phases = Held::always(ANY_PHASE);
        for (hours, flags) in self.hours.iter().filter(|(hours, _)| !hours.is_empty()) {
            let start = instant - self.since_start_of(hours, instant - midnight);
            let end = start + (hours.end - hours.start);
            let own = match instant < end {
                true => Held { value: *flags, from: start, until: end },
                false => Held { value: ANY_PHASE, from: end, until: start + self.whole_day },
            };
            phases = phases.during(&own).with(phases.value & own.value);
        }
        phases
    }

    fn since_start_of(&self, hours: &Range<Span>, time: Span) -> Span {
        Span((time - hours.start).0.rem_euclid(self.whole_day.0))
    }
}

#[cfg(test)]
mod tests {
    use clock::{Calendar, CalendarSpec};
    use fastrand::Rng;

    use super::*;
    use crate::period::flags;
    use crate::settings::{MoonSettings, Place};

    fn any_world_and_instant(rng: &mut Rng, fixed_daylight: bool) -> (Almanac, Instant) {
        let spec = CalendarSpec {
            axial_tilt_degrees: rng.f64() * 35.0,
            month_lengths: vec![rng.i64(1..40); 12],
            ..CalendarSpec::default()
        };
        let calendar = if rng.bool() { Ok(Calendar::Gregorian) } else { Calendar::invent(spec) };
        let place = Place {
            latitude: rng.f64() * 180.0 - 90.0,
            longitude: rng.f64() * 360.0 - 180.0,
            time_zone: ["", "Europe/Berlin", "Pacific/Apia"][rng.usize(..3)].into(),
            fixed_daylight,
            fixed_sunrise_hour: rng.f64() * 24.0,
            fixed_sunset_hour: rng.f64() * 24.0,
            ..Place::default()
        };
        let almanac = calendar.and_then(|it| Almanac::new(it, place, MoonSettings::default()));
        let almanac = almanac.expect("a valid world");
        let day = almanac.day() * rng.i64(almanac.calendar().day_range());
        let instant = Instant::EPOCH + day + almanac.day().scaled(rng.f64());
        (almanac, instant)
    }

    /// Returns whether the phase was sure.
    fn check_sure_phase(almanac: &Almanac, within: Range<Instant>, instant: Instant) -> bool {
        let time = almanac.clock().read(instant).1;
        let Some(all) = SurePhases::of(almanac, &within) else { return false };
        let sure = all.throughout(&(time..time + Span::MICROSECOND));
        let held = all.phases_at(instant - time, instant);
        assert!(held.covers(instant) && held.value == sure.unwrap_or(ANY_PHASE));
        let Some(sure) = sure else { return false };
        assert_ne!(sure, 0);
        let phase = almanac.phase_at(instant).value;
        assert!(flags::allow(sure, phase as i64), "{:?} {instant:?}", almanac.place());
        true
    }

    #[test]
    fn a_sure_phase_is_the_true_one_in_any_place_and_year() {
        let mut rng = Rng::with_seed(1);
        for (fixed_daylight, cases) in [(false, 20_000), (true, 20_000)] {
            let mut sure_count = 0;
            for _ in 0..cases {
                let (almanac, instant) = any_world_and_instant(&mut rng, fixed_daylight);
                let within = instant - almanac.day() * 400..instant + Span::SECOND;
                sure_count += usize::from(check_sure_phase(&almanac, within, instant));
            }
            assert!(sure_count > 1500, "{sure_count}");
        }
    }

    #[test]
    fn a_fixed_sunrise_in_a_skipped_or_repeated_hour_is_not_sure() {
        let time_zone = "Europe/Berlin".into();
        let place =
            Place { time_zone, fixed_daylight: true, fixed_sunrise_hour: 2.5, ..Place::default() };
        let almanac = Almanac::new(Calendar::Gregorian, place, MoonSettings::default());
        let (almanac, mut sure_count) = (almanac.expect("a valid place"), 0);
        // The two changes of 2025.
        for change in [1_743_296_400, 1_761_440_400].map(|it| Instant::EPOCH + Span::SECOND * it) {
            for minutes in -180..180 {
                let instant = change + Span::SECOND * (60 * minutes);
                let within = instant..instant + Span::SECOND;
                sure_count += usize::from(check_sure_phase(&almanac, within, instant));
            }
        }
        assert!(sure_count > 300, "{sure_count}");
    }

    #[test]
    fn the_phase_from_the_suns_bounds_is_true_from_its_first_instant_to_its_last() {
        let (mut rng, mut sure_count) = (Rng::with_seed(2), 0);
        for _ in 0..5000 {
            let (almanac, start) = any_world_and_instant(&mut rng, false);
            let Some(bounds) = SunBounds::of(&almanac) else { continue };
            let year_days = almanac.calendar().invented().map_or(365.24, |it| it.mean_year_days());
            for days in [0.0, 1.17, year_days, 15.0 * year_days] {
                let instant = almanac.clock().clamp(start + almanac.day().scaled(days));
                let phases = bounds.phases_at(instant);
                for at in [phases.from, instant, phases.until - Span::MICROSECOND] {
                    let phase = almanac.phase_at(at).value;
                    assert!(
                        flags::allow(phases.value, phase as i64),
                        "{:?} {at:?}",
                        almanac.place()
                    );
                }
                sure_count += usize::from(phases.value.count_ones() == 1);
            }
        }
        assert!(sure_count > 10_000, "{sure_count}");
    }
}
