//! Keeps a fast clock from making the picture flash.
//!
//! WCAG 2.3.1 allows three flashes in any second. Clouds that rush past the sun would give more
//! flashes, and so would several days in a second. Only what is shown is smoothed: queries stay
//! exact.

use cycle::{Cycle, Instant, Span};

use crate::scenery::Scenery;

/// Up to this speed, in kilometres a real second, single clouds dim the light as they pass.
const FASTEST_DIMMING_KM_PER_SECOND: f64 = 0.2;
/// Clouds also change shape, and the sun moves behind them, about as fast as this wind would do.
const STILL_AIR_KM_PER_HOUR: f64 = 2.0;
/// A single fast step is a jump, and is shown at once. A second one within this time means that the
/// clouds are "racing": moving too fast to show their effect on the light.
const TIME_LAPSE_GAP_SECONDS: f64 = 0.4;
/// Setting the clock this far is a cut to another scene. Shorter jumps may come from dragging a
/// slider.
const SHORTEST_CUT_HOURS: f64 = 0.75;
/// While the clouds are racing, the light follows the clouds with this time constant.
const SMOOTHING_SECONDS: f64 = 3.0;
/// When they slow down, the light takes at most this long to reach its true value.
const RECOVERY_SECONDS: f64 = 1.0;
const BLUR_SECONDS: f64 = 0.1;
/// Above this speed, each picture is kept for `HELD_PICTURE_SECONDS`.
const FASTEST_SMOOTH_DAYS_PER_SECOND: f64 = 1.0;
const HELD_PICTURE_SECONDS: f64 = 0.35;

/// A cycle's time and speed at one moment of real time.
///
/// ```
/// let mut cycle = cycle::Cycle::default();
/// cycle.set_datetime_text("1970-01-03 12:00")?;
/// assert_eq!(scenery::Timing::of(&cycle, 0.0).days(), 2.5);
/// # Ok::<(), cycle::Refusal>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    real_seconds: f64,
    instant: Instant,
    jump_count: u64,
    hour: Span,
    day: Span,
    days_per_second: f64,
    cloud_km_per_hour: f64,
}

impl Timing {
    /// Reads them from `cycle`. `real_seconds` may count from any fixed point.
    pub fn of(cycle: &Cycle, real_seconds: f64) -> Self {
        let shape = cycle.calendar().day_shape();
        Self {
            real_seconds,
            instant: cycle.instant(),
            jump_count: cycle.jump_count(),
            hour: shape.hour(),
            day: shape.day(),
            days_per_second: cycle.rate().abs() / shape.day().seconds(),
            cloud_km_per_hour: cycle.cloud_km_per_hour() + STILL_AIR_KM_PER_HOUR,
        }
    }

    /// Game days since the calendar's epoch.
    pub fn days(&self) -> f64 {
        (self.instant - Instant::EPOCH).in_units_of(self.day)
    }
}

/// Keeps one view's light from flashing when time runs fast.
///
/// ```
/// let (mut cycle, mut guard) = (cycle::Cycle::default(), scenery::FlashGuard::default());
/// cycle.change_flow(|flow| flow.day_length_minutes = 0.1 / 60.0)?; // Ten days a second.
/// let mut picture = scenery::SkyView::default().scenery(&cycle, Default::default());
/// guard.smooth(&mut picture, scenery::Timing::of(&cycle, 0.0));
/// assert!(guard.holds_picture(&scenery::Timing::of(&cycle, 0.1)), "too soon for a new picture");
/// # Ok::<(), cycle::Refusal>(())
/// ```
#[derive(Debug, Default)]
pub struct FlashGuard {
    last: Option<Timing>,
    last_fast_seconds: Option<f64>,
    is_racing: bool,
    /// The share of the beam that single clouds are shown to block, while the sun or the moon
    /// shines.
    shade: Option<f64>,
    /// Whether the shade shown differs from the true one.
    lags: bool,
    shadow_blur: f64,
}

impl FlashGuard {
    /// Whether days pass so fast that the last picture should stay a little longer.
    pub fn holds_picture(&self, now: &Timing) -> bool {
        now.days_per_second > FASTEST_SMOOTH_DAYS_PER_SECOND
            && self.last.is_some_and(|it| now.real_seconds - it.real_seconds < HELD_PICTURE_SECONDS)
    }

    /// Whether the guard is changing nothing. While false, call [`Self::smooth`] on every frame.
    #[inline]
    pub fn is_at_rest(&self) -> bool {
        !self.is_racing && !self.lags && self.shadow_blur == 0.0
    }

    /// Smooths what the clouds do to the light, while they move too fast and shortly after.
    pub fn smooth(&mut self, scenery: &mut Scenery, now: Timing) {
        let seconds = self.note_pace(now);
        let blur_step = seconds / if self.is_racing { BLUR_SECONDS } else { -RECOVERY_SECONDS };
        self.shadow_blur = (self.shadow_blur + blur_step).clamp(0.0, 1.0);
        if let Some(frame) = &mut scenery.frame {
            frame.set_cloud_shadow_blur(self.shadow_blur as f32);
        }

        let lighting = &mut scenery.lighting;
        let clear = 1.0 - lighting.overcast;
        let Some(beam) =
            [&mut lighting.sun, &mut lighting.moon].into_iter().find(|it| it.energy > 0.0)
        else {
            (self.shade, self.lags) = (None, false);
            return;
        };
        let true_shade = clear - beam.direct_share();
        let apart = true_shade - self.shade.unwrap_or(true_shade);
        let lag = match (self.is_racing, self.lags) {
            (true, _) => apart * (-seconds / SMOOTHING_SECONDS).exp(),
            (false, true) => (apart.abs() - seconds / RECOVERY_SECONDS).max(0.0).copysign(apart),
            (false, false) => 0.0,
        };
        (self.shade, self.lags) = (Some(true_shade - lag), lag != 0.0);
        if self.lags {
            *beam = beam.with_direct_share((beam.direct_share() + lag).clamp(0.0, 1.0));
        }
    }

    /// Returns the real seconds since the last picture.
    fn note_pace(&mut self, now: Timing) -> f64 {
        let hours_since = |last: &Timing| (now.instant - last.instant).abs().in_units_of(now.hour);
        if self.last.is_some_and(|it| {
            it.jump_count != now.jump_count && hours_since(&it) >= SHORTEST_CUT_HOURS
        }) {
            *self = Self::default();
        }
        let last = *self.last.get_or_insert(now);
        let seconds = now.real_seconds - last.real_seconds;
        if seconds <= 0.0 {
            return 0.0;
        }
        self.last = Some(now);
        let km = hours_since(&last) * now.cloud_km_per_hour;
        let was_fast =
            self.last_fast_seconds.is_some_and(|it| now.real_seconds - it < TIME_LAPSE_GAP_SECONDS);
        if km > FASTEST_DIMMING_KM_PER_SECOND * seconds {
            self.is_racing = was_fast;
            self.last_fast_seconds = Some(now.real_seconds);
        } else {
            self.is_racing &= was_fast;
        }
        seconds
    }
}
