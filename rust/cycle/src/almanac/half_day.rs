//! Divides time at the sun's highest and lowest points.
//!
//! In each piece the sun only climbs or only sinks, so it meets an altitude once or never. Phases,
//! signals, alarms and the table of sun times all read the same crossings, so they can't disagree.

use astro::{CIVIL_DEGREES, FixedArc, SUNRISE_DEGREES};
use clock::{Held, Instant};

use super::Almanac;
use super::cache::{TurningPoint, remembered};
use crate::phase::Phase;

/// From one turning point to the next.
#[derive(Clone, Copy, Debug)]
pub(super) struct HalfDay {
    pub index: i64,
    start: TurningPoint,
    end: TurningPoint,
}

impl HalfDay {
    pub fn starts(&self) -> Instant {
        self.start.instant
    }

    /// Compares the altitudes, since near a pole the season can move the sun more than the hour
    /// does.
    pub fn is_rising(&self) -> bool {
        self.end.altitude_sine > self.start.altitude_sine
    }
}

impl Almanac {
    pub(crate) fn phase_at(&self, instant: Instant) -> Held<Phase> {
        let [up, light] = [SUNRISE_DEGREES, CIVIL_DEGREES].map(|it| self.sun_above(it, instant));
        up.during(&light).with(match (up.value, light.value) {
            (true, _) => Phase::Day,
            (false, false) => Phase::Night,
            (false, true) if self.half_day_at(instant).is_rising() => Phase::Dawn,
            (false, true) => Phase::Dusk,
        })
    }

    pub(super) fn sun_above(&self, degrees: f64, instant: Instant) -> Held<bool> {
        let half_day = self.half_day_at(instant);
        let (from, until) = (half_day.start.instant, half_day.end.instant);
        match self.crossing(&half_day, degrees) {
            Some(from) if from <= instant => Held { value: half_day.is_rising(), from, until },
            Some(until) => Held { value: !half_day.is_rising(), from, until },
            None => Held {
                value: half_day.start.altitude_sine >= degrees.to_radians().sin(),
                from,
                until,
            },
        }
    }

    pub(super) fn half_day_at(&self, instant: Instant) -> HalfDay {
        let mut index = match &self.fixed_hours {
            None => self.heavens.half_day_near(self.days(instant)),
            Some(hours) => hours.last_crossing(instant),
        };
        while self.turning_point(index).instant > instant {
            index -= 1;
        }
        while self.turning_point(index + 1).instant <= instant {
            index += 1;
        }
        self.half_day(index)
    }

    pub(super) fn half_day(&self, index: i64) -> HalfDay {
        HalfDay { index, start: self.turning_point(index), end: self.turning_point(index + 1) }
    }

    fn turning_point(&self, index: i64) -> TurningPoint {
        let points = &mut self.half_days.borrow_mut().turning_points;
        let slot = index.rem_euclid(points.len() as i64) as usize;
        remembered(&mut points[slot], index, || {
            let Some(hours) = &self.fixed_hours else {
                let days = self.heavens.turning_point_days(index);
                let altitude_sine = self.heavens.sun(days).0.y;
                return TurningPoint { instant: self.instant(days), altitude_sine };
            };
            let instant = hours.turning_point(index);
            let arc = if index % 2 == 0 { FixedArc::Night(0.5) } else { FixedArc::Day(0.5) };
            let altitude_sine = self.heavens.fixed_sun(self.days(instant), arc).0.y;
            TurningPoint { instant, altitude_sine }
        })
    }

    /// The first instant of a half day at which the sun is past an altitude.
    pub(super) fn crossing(&self, half_day: &HalfDay, degrees: f64) -> Option<Instant> {
        let (HalfDay { index, start, end }, sine) = (*half_day, degrees.to_radians().sin());
        if (start.altitude_sine < sine) == (end.altitude_sine < sine) {
            return None;
        }
        let at_horizon = degrees == SUNRISE_DEGREES;
        if at_horizon && let Some(hours) = &self.fixed_hours {
            return Some(hours.horizon_crossing(index));
        }
        let slot = &mut self.half_days.borrow_mut().crossings[usize::from(at_horizon)];
        Some(remembered(slot, (index, degrees), || {
            let height = |days: f64| match self.fixed_hours {
                None => self.heavens.sun(days).0.y - sine,
                Some(_) => self.sun(self.instant(days)).0.y - sine,
            };
            let [from, to] =
                [start, end].map(|point| (self.days(point.instant), point.altitude_sine - sine));
            let instant = self.instant(astro::find_crossing(from, to, height));
            instant.max(start.instant).min(end.instant)
        }))
    }
}
