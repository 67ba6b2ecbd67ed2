//! Each of a calendar's moons, and when it has a phase.

use astro::{Moon, MoonOrbit, View};
use clock::{Calendar, Held, Instant, Refusal, Span, require_within};

use super::Almanac;
use super::moon_orbits::{first_orbit, orbit_of};

/// The mean orbit of Earth's moon. Day 0 is 1970-01-01.
const EARTHS_MOON: MoonOrbit =
    MoonOrbit { period_days: 29.530_588_9, new_moon_days: 10_962.598, inclination_degrees: 0.0 };
/// How often the time of a real phase is corrected. Each correction leaves at most a fifth of the
/// error.
const REFINEMENTS: usize = 8;

/// Refuses a moon that the calendar lacks.
pub(crate) fn require_moon(calendar: &Calendar, moon: i64) -> Result<usize, Refusal> {
    let count = calendar.moons().len().max(1) as i64;
    Ok(require_within("moon", moon, 0..=count - 1)? as usize)
}

impl Almanac {
    /// One of the moons in a view from [`Self::view`]. The first is there in every calendar.
    pub fn moon_in(&self, view: &View, index: usize) -> Moon {
        let listed = self.calendar().moons().get(index).filter(|_| index > 0);
        listed.and_then(|moon| view.invented_moon(&orbit_of(moon))).unwrap_or_else(|| view.moon())
    }

    /// A moon's age, from 0 (new) through 0.5 (full).
    pub fn moon_phase(&self, index: usize, instant: Instant) -> f64 {
        match self.calendar().moons().get(index) {
            _ if self.is_always_full(index) => 0.5,
            Some(moon) => orbit_of(moon).periods_at(self.days(instant)).rem_euclid(1.0) % 1.0,
            None => self.heavens.moon_phase(self.days(instant)),
        }
    }

    /// The first time after `after` that a moon has a phase.
    pub(super) fn next_moon_phase(
        &self,
        index: usize,
        phase: f64,
        after: Instant,
    ) -> Option<Instant> {
        let orbit = self.mean_orbit(index).filter(|_| !self.is_always_full(index))?;
        let earlier = (orbit.periods_at(self.days(after)) - phase - 0.1).floor() as i64;
        (earlier..earlier + 4)
            .map(|count| self.phase_instant(&orbit, count as f64 + phase))
            .find(|it| *it > after)
    }

    /// The nearest of a moon's eight named phases, from 0 (new) through 4 (full).
    pub(crate) fn named_moon_phase(&self, index: usize, instant: Instant) -> Option<Held<i64>> {
        let orbit = self.mean_orbit(index)?;
        if self.is_always_full(index) {
            return Some(Held::always(4));
        }
        let known = &self.named_moon_phases[index];
        if known.get().is_none_or(|known| !known.covers(instant)) {
            let start = |eighths: i64| self.phase_instant(&orbit, (eighths as f64 - 0.5) / 8.0);
            let mean = (8.0 * orbit.periods_at(self.days(instant))).round() as i64;
            let eighths = (mean - 2..=mean + 1).rfind(|it| start(*it) <= instant)?;
            let (from, until) = (start(eighths), start(eighths + 1));
            known.set(Some(Held { value: eighths.rem_euclid(8), from, until }));
        }
        known.get()
    }

    fn is_always_full(&self, index: usize) -> bool {
        index == 0 && self.moon.is_full_every_night
    }

    fn mean_orbit(&self, index: usize) -> Option<MoonOrbit> {
        match index {
            0 => Some(self.calendar().invented().map_or(EARTHS_MOON, first_orbit)),
            _ => self.calendar().moons().get(index).map(orbit_of),
        }
    }

    /// When this many `periods` have passed since the orbit's new moon. It doesn't depend on where
    /// a search starts, so an alarm can't fire twice for one phase.
    fn phase_instant(&self, orbit: &MoonOrbit, periods: f64) -> Instant {
        let mut days = orbit.new_moon_days + periods * orbit.period_days;
        if self.calendar().invented().is_some() {
            return self.instant(days);
        }
        for _ in 0..REFINEMENTS {
            let ahead = self.heavens.moon_phase(days) - periods;
            days -= (ahead - ahead.round()) * orbit.period_days;
        }
        Instant::EPOCH + Span::from_seconds((days * self.day().seconds()).round())
    }
}
