//! How fast time flows at any instant, and how far it gets in a real time.

use astro::CIVIL_DEGREES;
use clock::{Held, Instant, Span};

use super::Almanac;
use crate::phase::Phase;
use crate::settings::Flow;

impl Almanac {
    /// Whether the sun is within 6 degrees of the horizon: the golden hour, dawn or dusk.
    pub(crate) fn low_sun_at(&self, instant: Instant) -> Held<bool> {
        if let Some(known) = self.low_sun.get().filter(|known| known.covers(instant)) {
            return known;
        }
        let [above_night, above_gold] =
            [CIVIL_DEGREES, -CIVIL_DEGREES].map(|it| self.sun_above(it, instant));
        let is_low = above_night.during(&above_gold).with(above_night.value && !above_gold.value);
        self.low_sun.set(Some(is_low));
        is_low
    }

    /// [`Self::low_sun_at`], which is not worked out unless it makes a difference to `flow`.
    #[inline]
    pub(crate) fn twilight_for(&self, flow: &Flow, instant: Instant) -> Held<bool> {
        if flow.twilight_speed == 1.0 { Held::always(false) } else { self.low_sun_at(instant) }
    }

    /// The game time that `flow` passes in `real_seconds`, paused or not. `None` if that is longer
    /// than `longest`.
    pub(crate) fn flow_for(
        &self,
        flow: &Flow,
        start: Instant,
        mut real_seconds: f64,
        longest: Span,
    ) -> Option<Span> {
        let mut now = start;
        while (now - start).abs() <= longest {
            let phase =
                if flow.night_speed == 1.0 { Held::always(Phase::Day) } else { self.phase_at(now) };
            let twilight = self.twilight_for(flow, now);
            let rate = flow.rate(self.day(), phase.value == Phase::Day, twilight.value);
            let (rest, boundary) = (
                Span::from_seconds(rate * real_seconds),
                phase.during(&twilight).boundary(rate < 0.0),
            );
            if rest.abs() <= (boundary - now).abs() {
                return Some(now + rest - start).filter(|it| it.abs() <= longest);
            }
            real_seconds -= (boundary - now).seconds() / rate;
            now = boundary;
        }
        None
    }
}
